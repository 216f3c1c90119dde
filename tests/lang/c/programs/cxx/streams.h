// Streams, as part of tour.cc.
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <unistd.h>

static void see_state(const std::istream &from) { SEE(from.rdstate() + 8 * from.gcount()); }

static void formats(const long *in) {
  std::ostringstream out;
  out.imbue(std::locale::classic());
  out << in[1] << ' ' << (unsigned)in[0] << true << std::boolalpha << std::setw(7) << false;
  out << std::hex << std::showbase << std::setfill('.') << std::internal << std::setw(12) << 255;
  out << std::uppercase << in[1] << std::oct << (short)in[0] << std::dec << std::showpos << 5U;
  out << std::setw(6) << 7 << std::left << std::setw(4) << -1 << std::setw(5) << "ab" << (void *)16;
  out << 1e-7 << std::setprecision(2) << std::fixed << 3.14159 << std::scientific << 250.0L;
  out << std::hexfloat << 0.75 << std::endl;
  std::ostringstream moved = std::move(out);
  moved << std::istringstream("copied").rdbuf() << 1;
  see_text(moved.str());
  std::cout << std::setw(9) << in[0] << "discarded" << 1.5 << std::endl;
  SEE(std::cout.good() + std::cout.width());
  SEE(std::toupper('q', std::locale()) + std::isspace('\v', std::locale()));
}

template <class Number> static void scan(const char *text, std::ios::fmtflags flags = std::ios::dec) {
  std::istringstream from(text);
  Number number = 1;
  from.flags(flags | std::ios::skipws);
  from >> number;
  SEE_REAL(number), see_state(from);
  from.clear();
  SEE(from.get());
}

static void lines(std::istream &from) {
  std::string text = "old";
  char room[4];
  std::getline(from, text), see_text(text), see_state(from);
  from >> std::setw(3) >> text, see_text(text);
  from >> text >> room, see_text(text), see_text(room);
  from.getline(room, 4, ';'), see_text(room), see_state(from);
  from.clear();
  from.ignore(9, ';'), see_state(from);
  from.getline(room, 4, ';'), see_text(room), see_state(from);
  from.ignore(3), see_state(from);
  from.ignore(3), see_state(from);
  std::getline(from, text), see_state(from);
}

static void streams(const long *in) {
  formats(in);
  for (const char *text : {" -12x", "0x1f", "017 ", "+", "0x", "99999999999999999999 1", "70000"}) {
    scan<long>(text, {}), scan<unsigned short>(text), scan<int>(text, std::ios::hex);
  }
  for (const char *text : {"-1.5e3x", ".5.", "1e", "e", "1e999"}) scan<double>(text);
  for (const char *text : {"0", "2", "true!", "fals"}) {
    scan<bool>(text), scan<bool>(text, std::ios::boolalpha);
  }
  static const char text[] = "a line that is too long to be short\n  words and more;x;abc;123456";
  std::istringstream from(text);
  lines(from);
  char name[] = "/tmp/pathwise-tour-XXXXXX";
  close(mkstemp(name));
  std::ofstream(name) << text;
  std::ofstream(name, std::ios::app) << 7;
  std::ifstream file(name, std::ios::ate);
  unlink(name);
  SEE(file.tellg());
  lines(file.seekg(0));
  SEE(std::ifstream(name).is_open());
}
