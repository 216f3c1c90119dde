#include "page/charset.h"

pw_charset pw_charset_range(unsigned first, unsigned last) {
  if (first > last || first > 127) return 0;
  return PW_CHARSET_ALL << first & PW_CHARSET_ALL >> (last > 127 ? 0 : 127 - last);
}

pw_charset pw_charset_of(const char *list) {
  pw_charset set = 0;
  for (; *list; list++) {
    bool is_range = list[1] == '.' && list[2] == '.' && list[3];
    set |= is_range ? pw_charset_range((unsigned char)list[0], (unsigned char)list[3])
                    : pw_charset_single(*list);
    if (is_range) list += 3;
  }
  return set;
}
