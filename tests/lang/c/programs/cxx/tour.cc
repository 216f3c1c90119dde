// The parts of C++ that pathwise's own runtime serves, to be compared with the system's.
#include <algorithm>
#include <array>
#include <condition_variable>
#include <csetjmp>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <string>
#include <string_view>
#include <thread>
#include <typeinfo>
#include <unordered_map>
#include <vector>

#include "../vm/see.h"

static void see_text(std::string_view text) {
  SEE(text.size());
  for (char c : text) SEE(c);
}

#include "streams.h"

struct Random {
  unsigned long state;
  unsigned below(unsigned limit) {
    state = state * 6364136223846793005 + 1442695040888963407;
    return (state >> 33) % limit;
  }
};

static int constructed;
static struct Counter {
  Counter() { constructed++; }
} counter;

static void strings(const long *in) {
  std::string text(in[0] & 31, 'a');
  text += std::to_string(in[1] % 1000) + "-tail";
  text.insert(1, "xyz").erase(0, 1).replace(2, 1, "long replacement");
  see_text(text);
  SEE(text.find("tail"));
  SEE(std::stoi("  42x"));
  SEE(std::hash<std::string>()(text));
  std::vector<std::string> words = {"pear", text.substr(3), "fig"};
  std::sort(words.begin(), words.end(), [](auto &a, auto &b) { return a.size() < b.size(); });
  for (auto &word : words) see_text(word);
}

static void containers(const long *in) {
  Random random = {(unsigned long)in[0]};
  unsigned long comparisons = 0;
  auto less = [&](int a, int b) { return comparisons++, a < b; };
  std::map<int, int, decltype(less)> tree(less);
  std::unordered_map<int, int> table;
  table.max_load_factor(in[1] & 1 ? 1 : 0.7f);
  for (int i = 0; i < 150; i++) {
    int key = random.below(48);
    if (random.below(150) < i) {
      SEE(tree.erase(key) + table.erase(key));
    } else {
      tree[key] = table[key] = i;
    }
    SEE(comparisons); // tells the shape of the tree
    SEE(table.bucket_count());
  }
  for (auto at = tree.rbegin(); at != tree.rend(); ++at) SEE(at->first);
  for (auto [key, value] : table) SEE(key);
  while (!tree.empty()) SEE(tree.erase(tree.begin()) == tree.end());
  std::list<int> left = {5, 3, int(in[2] & 7), 1}, right;
  left.swap(right);
  left = {9, 8};
  right.sort();
  left.splice(++left.begin(), right, ++right.begin(), right.end());
  left.reverse();
  left.swap(right);
  for (int value : right) SEE(value);
}

struct Root {
  virtual ~Root() {}
  virtual int name() const { return 1; }
  int root = 10;
};
struct Left : virtual Root {
  int name() const override { return 2; }
};
struct Right : virtual Root {
  int right = 20;
};
struct Other {
  virtual ~Other() {}
};
struct Diamond : Left, Right, private Other {
  Other *other() { return this; }
};
struct First : Other {};
struct Second : Other {};
struct Twice : First, Second, Root {};

static void casts() {
  auto diamond = std::make_shared<Diamond>();
  std::weak_ptr<Root> weak = diamond;
  Root *root = weak.lock().get();
  SEE(root->name());
  SEE(dynamic_cast<Right *>(root)->right);
  SEE(dynamic_cast<Right *>((Left *)diamond.get()) == diamond.get());
  SEE(!dynamic_cast<Other *>(root));
  SEE(!dynamic_cast<Diamond *>(diamond->other()));
  SEE(!dynamic_cast<Twice *>(root));
  Twice twice;
  SEE(!dynamic_cast<Other *>((Root *)&twice));
  SEE(dynamic_cast<Twice *>((Other *)(Second *)&twice) == &twice);
  SEE(dynamic_cast<First *>((Other *)(Second *)&twice) == &twice);
  see_text(typeid(*root).name());
}

struct Witness {
  int number;
  ~Witness() {
    SEE(number + 100 * std::uncaught_exceptions());
    try {
      throw 'c';
    } catch (char c) { SEE(c); }
  }
};

struct Failure : Right, std::runtime_error {
  Failure() : std::runtime_error(std::string("my failure")) {}
};

struct alignas(64) Wide {
  char bytes[64];
};

static int fails_once() {
  static int tries;
  if (!tries++) throw 7L;
  return tries;
}

static void raise(int kind) {
  Witness witness = {kind};
  static Diamond diamond;
  switch (kind) {
  case 0: throw 3;
  case 1: throw "text";
  case 2: throw Failure();
  case 3: throw &diamond;
  case 4: throw nullptr;
  case 5: throw Twice();
  case 6: std::array<int, 2>().at(5); break;
  case 7: std::string("ab").substr(9); break;
  case 8: std::function<void()>()(); break;
  case 9: (void)dynamic_cast<Twice &>((Root &)diamond); break;
  case 10: std::vector<int>().reserve(-1); break;
  case 11: std::stoi("x"); break;
  case 12:
  case 13: {
    static int once = fails_once();
    SEE(once);
    break;
  }
  case 14:
    try {
      throw std::overflow_error("inner");
    } catch (...) { std::throw_with_nested(std::domain_error("outer")); }
  }
}

static void exceptions() {
  std::exception_ptr kept;
  for (int kind = 0; kind < 15; kind++) {
    try {
      try {
        Witness witness = {50};
        std::function<void(int)>{raise}(kind);
      } catch (Other &) {
        SEE(-1);
      } catch (Right &right) {
        SEE(right.right + right.root);
        kept = std::current_exception();
        throw;
      } catch (const Right *right) { SEE(right ? right->right : 0); }
    } catch (int number) { SEE(number); } catch (const char *text) {
      see_text(text);
    } catch (const std::exception &error) {
      see_text(error.what());
      see_text(typeid(error).name());
      try {
        std::rethrow_if_nested(error);
      } catch (std::runtime_error copy) { see_text(copy.what()); }
    } catch (...) { SEE(kind); }
  }
  try {
    std::rethrow_exception(kept);
  } catch (Failure failure) { see_text(failure.what()); }
}

static std::jmp_buf buffer;

static void jump_from_try(int kind) {
  try {
    if (kind == 1) std::longjmp(buffer, 1);
    kind ? throw 1.5 : jump_from_try(1);
  } catch (double) { SEE(-1); }
}

static void jumps() {
  try {
    if (!setjmp(buffer)) jump_from_try(0);
    throw 2.5;
  } catch (double real) { SEE_REAL(real); }
}

static void threads() {
  std::mutex mutex;
  std::condition_variable changed;
  static std::once_flag once;
  int value = 0;
  std::unique_lock<std::mutex> lock(mutex);
  std::thread other([&] {
    std::lock_guard<std::mutex> held(mutex);
    std::call_once(once, [&] { value = 4; });
    changed.notify_one();
  });
  changed.wait(lock, [&] { return value; });
  other.join();
  SEE(value + other.joinable());
}

void run(const long *in) {
  SEE(constructed);
  strings(in);
  containers(in);
  streams(in);
  casts();
  exceptions();
  jumps();
  threads();
  std::unique_ptr<Wide[]> wide(new Wide[3]);
  SEE((unsigned long)wide.get() % 64);
  delete new (std::nothrow) Witness{60};
}
