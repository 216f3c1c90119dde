/* cin, cout, cerr and clog. They are whole from the start, so a program that only includes
 * <iostream> has none of this. What is written to them is discarded. */
#include "streams.h"

extern stream *stdin;
int getc(stream *from);
int ungetc(int c, stream *from);

static void do_nothing(UNUSED buffer *self) {}
static buffer *keep_room(buffer *self) { return self; }
static position refuse_seek(UNUSED buffer *self) { return (position){-1, 0}; }
static int succeed(UNUSED buffer *self) { return 0; }
static long give_none(UNUSED buffer *self) { return 0; }
static int give_end(UNUSED buffer *self) { return EOF; }

/* What the two buffers have in common. */
#define PLAIN_METHODS                                                                              \
  do_nothing, do_nothing, do_nothing, keep_room, refuse_seek, refuse_seek, succeed, give_none

#define STATE(table, own_flags, own_tie, own_buffer, self)                                         \
  {                                                                                                \
    {.methods = (table),                                                                           \
     .precision = USUAL_PRECISION,                                                                 \
     .flags = SKIPWS | DECIMAL | (own_flags),                                                      \
     .word_count = LOCAL_WORDS,                                                                    \
     .words = (self).ios.format.local_words,                                                       \
     .locale = &__pw_classic_facets},                                                              \
        own_tie, ' ', true, own_buffer, &__pw_character_facet, &__pw_number_writer,                \
        &__pw_number_reader                                                                        \
  }

/* The offsets to the virtual base and to the whole object, and the type: first as the stream sees
 * them, and then as the base does. */
#define TABLE(name, layout, described)                                                             \
  static const void *const name[] = {(void *)offsetof(layout, ios),  NULL,         &(described),   \
                                     (void *)-offsetof(layout, ios), &(described), NULL}

enum { STREAM_PART = 3, BASE_PART = 5 };

/* ---- Output ---- */

static long read_none(UNUSED buffer *self, UNUSED char *bytes, UNUSED long size) { return 0; }
static int refuse_byte(UNUSED buffer *self, UNUSED int c) { return EOF; }
static int discard_byte(UNUSED buffer *self, UNUSED int c) { return 0; }

static long discard(UNUSED buffer *self, const char *bytes, long size) {
  __pw_require_readable(bytes, (size_t)size);
  return size;
}

static const buffer_methods output_methods = {PLAIN_METHODS, read_none, give_end,    give_end,
                                              refuse_byte,   discard,   discard_byte};
buffer __pw_discarding_buffer = {&output_methods, .locale = &__pw_classic_facets};

typedef struct output {
  const void *const *methods;
  ios ios;
} output;

extern const type ostream_type TEMPLATE_SYMBOL("_ZTISo");
TABLE(output_table, output, ostream_type);

#define OUTPUT(name, flags, tie)                                                                   \
  output name SYMBOL("_ZSt4" #name) = {                                                            \
      output_table + STREAM_PART,                                                                  \
      STATE(output_table + BASE_PART, flags, tie, &__pw_discarding_buffer, name)}

OUTPUT(cout, 0, NULL);
OUTPUT(cerr, UNITBUF, &cout);
OUTPUT(clog, 0, NULL);

/* ---- Input, which goes through stdin a byte at a time ---- */

static int last_taken = EOF;

static int take(UNUSED buffer *self) { return last_taken = getc(stdin); }
static int peek(UNUSED buffer *self) { return ungetc(getc(stdin), stdin); }
static long write_none(UNUSED buffer *self, UNUSED const char *bytes, UNUSED long size) {
  return 0;
}

static int put_back(UNUSED buffer *self, int c) {
  int result = ungetc(c == EOF ? last_taken : c, stdin);
  last_taken = EOF;
  return result;
}

static long take_some(buffer *self, char *bytes, long size) {
  long count = 0;
  while (count < size && take(self) != EOF) bytes[count++] = (char)last_taken;
  return count;
}

static const buffer_methods input_methods = {PLAIN_METHODS, take_some,  peek,       take,
                                             put_back,      write_none, refuse_byte};
static buffer input_buffer = {&input_methods, .locale = &__pw_classic_facets};

typedef struct input {
  istream istream;
  ios ios;
} input;

extern const type istream_type TEMPLATE_SYMBOL("_ZTISi");
TABLE(input_table, input, istream_type);

input cin SYMBOL("_ZSt3cin") = {{input_table + STREAM_PART, 0},
                                STATE(input_table + BASE_PART, 0, &cout, &input_buffer, cin)};
