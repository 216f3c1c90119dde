/* Jansson includes this header, which its configure script would write. It needs nothing here. */
