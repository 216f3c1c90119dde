// A harness for a C library, whose callback throws through it.
#include <fuzzer/FuzzedDataProvider.h>

extern "C" void each_byte(const char *bytes, size_t size, void (*visit)(char));

static std::vector<int> counts(COUNTS);

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  FuzzedDataProvider input(data, size);
  int cell = input.ConsumeIntegralInRange(0, 4);
  std::string text = input.ConsumeRemainingBytesAsString();
  try {
    each_byte(text.data(), text.size(), [](char c) {
      if (c == '!') throw c;
    });
  } catch (char) {
    counts[cell]++;
  }
  return 0;
}
