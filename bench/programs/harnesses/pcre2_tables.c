/* PCRE2's build would copy this file to one that ends in .c. */
#include "pcre2_chartables.c.dist"
