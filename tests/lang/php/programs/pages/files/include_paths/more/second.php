<second>
