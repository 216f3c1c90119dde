/* PCRE2's build would copy this file too. */
#include "config.h.generic"
