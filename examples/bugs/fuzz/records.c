/* Records of a kind, a length and a value. The third one's length is trusted. */
#include <stdint.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  char name[8] = "";
  if (size < 4 || memcmp(data, "REC1", 4) != 0) return 0;
  for (size_t at = 4, count = 0; at + 2 <= size; count++) {
    size_t kind = data[at], length = data[at + 1];
    at += 2;
    if (length > size - at) return 0;
    if (kind == 'N' && (count == 2 || length <= sizeof name)) memcpy(name, data + at, length);
    at += length;
  }
  return name[0] == 1 && name[1] == 2 ? -1 : 0;
}
