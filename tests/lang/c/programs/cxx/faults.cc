// Each fault that C++ adds, at the line that is marked with its kind.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace sample {

struct Base {
  int tag = 0;
};
struct Derived : Base {
  long more[4];
};

struct Parser {
  std::vector<int> cells = {1, 2, 3};
  int cell(int at) { return cells.at(at); } // BUG abort
};

void must_not_throw(int x) noexcept {
  if (x == 5) Parser().cells.reserve(-1); // BUG abort
}

int fail(unsigned char mode, int x) {
  std::vector<int> cells(3);
  switch (mode) {
  case 0: delete new int[2]; break;            // BUG invalid-free
  case 1: free(new int); break;                // BUG invalid-free
  case 2: delete (int *)malloc(4); break;      // BUG invalid-free
  case 3: delete (Base *)new Derived; break;   // BUG invalid-free
  case 4: return x == 3 ? cells[x] : 0;        // BUG out-of-bounds
  case 5: return x == 7 ? Parser().cell(x) : 0;
  case 6: must_not_throw(x); break;
  case 7: {
    int &first = cells.front();
    if (x == 9) cells.push_back(1);
    return first; // BUG use-after-free
  }
  case 8: {
    std::vector<int> equal(17);
    auto wrong = [](int a, int b) { return true; };
    std::sort(equal.begin(), equal.end(), wrong); // BUG out-of-bounds
    break;
  }
  case 9: return *std::unique_ptr<int>(new int) ? 1 : 2; // BUG uninitialised
  case 10:
    try {
      if (x == 11) throw std::invalid_argument("caught");
    } catch (const std::logic_error &) {
      return 1 / (x - 11); // BUG division-by-zero
    }
    break;
  case 11:
    if (x == 12) throw std::runtime_error("bad input"); // BUG abort
  }
  return 0;
}

} // namespace sample
