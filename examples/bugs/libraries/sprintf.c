// call: format(string flags[4], unsigned char conversion, int number)
/* stb_sprintf, from Debian's libstb-dev, on one conversion with an argument of the right type. */
#define STB_SPRINTF_IMPLEMENTATION
#define STB_SPRINTF_NOUNALIGNED
#include <stb/stb_sprintf.h>
#include <string.h>

int format(const char *flags, unsigned char conversion, int number) {
  char pattern[16] = "%", text[32], word[8] = "word";
  size_t count = strspn(flags, "-+ #'$_0123456789.h");
  memcpy(pattern + 1, flags, count);
  pattern[count + 1] = (char)conversion;
  if (conversion == 's') return stbsp_snprintf(text, sizeof text, pattern, word);
  if (memchr("aAeEfgG", conversion, 7))
    return stbsp_snprintf(text, sizeof text, pattern, number < 0 ? -1234.5 : 1e-7);
  return memchr("bBcdiouxX", conversion, 9) ? stbsp_snprintf(text, sizeof text, pattern, number) : 0;
}
