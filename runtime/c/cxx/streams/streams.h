/* The streams of char, in the classic locale: the layouts of their classes. The headers' templates
 * do most of the work, and call the facets and buffers here through their tables of methods. */
#ifndef PW_RUNTIME_CXX_STREAMS_H
#define PW_RUNTIME_CXX_STREAMS_H

#include "../cxx.h"

/* The program has the symbol if it has instantiated the template. */
#define TEMPLATE_SYMBOL(name) SYMBOL(name) __attribute__((weak))

enum {
  BOOLALPHA = 1 << 0,
  DECIMAL = 1 << 1,
  FIXED = 1 << 2,
  HEXADECIMAL = 1 << 3,
  INTERNAL = 1 << 4,
  LEFT = 1 << 5,
  OCTAL = 1 << 6,
  RIGHT = 1 << 7,
  SCIENTIFIC = 1 << 8,
  SHOWBASE = 1 << 9,
  SHOWPOINT = 1 << 10,
  SHOWPOS = 1 << 11,
  SKIPWS = 1 << 12,
  UNITBUF = 1 << 13,
  UPPERCASE = 1 << 14,
  BASES = DECIMAL | OCTAL | HEXADECIMAL
};

enum { BAD_BIT = 1, EOF_BIT = 2, FAIL_BIT = 4 };
enum { USUAL_PRECISION = 6, LOCAL_WORDS = 8 };

/* There is only one, so a std::locale needs no count of references. */
typedef const struct facet_table *locale;
extern const struct facet_table __pw_classic_facets;

typedef struct facet {
  const void *const *methods;
  int references;
} facet;

extern struct character_facet __pw_character_facet;
extern facet __pw_number_writer, __pw_number_reader;

typedef struct buffer buffer;

/* A place in a stream, with the state of its conversion. */
typedef struct position {
  int64_t offset, state;
} position;

typedef struct buffer_methods {
  void (*destroy)(buffer *self), (*delete)(buffer *self), (*imbue)(buffer *self);
  buffer *(*give_room)(buffer *self);
  position (*seek_by)(buffer *self), (*seek_to)(buffer *self);
  int (*sync)(buffer *self);
  long (*count_ready)(buffer *self);
  long (*read)(buffer *self, char *bytes, long size);
  int (*underflow)(buffer *self), (*take)(buffer *self), (*put_back)(buffer *self, int c);
  long (*write)(buffer *self, const char *bytes, long size);
  int (*overflow)(buffer *self, int c);
} buffer_methods;

/* A std::streambuf. */
struct buffer {
  const buffer_methods *methods;
  char *input_start, *input, *input_end, *output_start, *output, *output_end;
  locale locale;
};

/* The buffer of cout, cerr and clog. */
extern buffer __pw_discarding_buffer;

typedef struct word {
  void *pointer;
  long number;
} word;

/* A std::ios_base. */
typedef struct format {
  const void *const *methods;
  long precision, width;
  int flags, exceptions, state;
  void *callbacks;
  word spare_word, local_words[LOCAL_WORDS];
  int word_count;
  word *words;
  locale locale;
} format;

/* A std::ios. */
typedef struct ios {
  format format;
  void *tie;
  char fill;
  bool has_fill;
  buffer *buffer;
  const void *characters, *number_writer, *number_reader;
} ios;

/* The start of a std::istream. An ostream has only the first member. */
typedef struct istream {
  const void *const *methods;
  long count;
} istream;

/* It is a virtual base, whose offset stands before the table of methods. */
#define IOS_OF(stream) ((ios *)((char *)(stream) + (ptrdiff_t)((istream *)(stream))->methods[-3]))

/* The next byte or EOF; and a step past it. */
int __pw_peek(buffer *from);
void __pw_advance(buffer *from);
void throw_failure(void) SYMBOL("_ZSt19__throw_ios_failurePKc");

#endif
