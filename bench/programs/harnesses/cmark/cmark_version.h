/* The version decides nothing here. */
#define CMARK_VERSION 0
#define CMARK_VERSION_STRING "0"
