<missing>
