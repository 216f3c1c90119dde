/* What Mini-XML's build would find. */
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define MXML_VERSION ""
#define HAVE_LONG_LONG_INT 1
#define HAVE_SNPRINTF 1
#define HAVE_STRDUP 1
#define HAVE_VASPRINTF 1
#define HAVE_VSNPRINTF 1
#define strlcat _mxml_strlcat
#define strlcpy _mxml_strlcpy
size_t strlcat(char *, const char *, size_t);
size_t strlcpy(char *, const char *, size_t);
char *_mxml_strdupf(const char *, ...);
char *_mxml_vstrdupf(const char *, va_list);
