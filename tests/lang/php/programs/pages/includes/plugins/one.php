<one>
