<first>
