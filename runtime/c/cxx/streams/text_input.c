/* The ways to read text that libstdc++ specialises for char, and so leaves out of its headers. */
#include "streams.h"

int __pw_peek(buffer *from) {
  return from->input < from->input_end ? (unsigned char)*from->input
                                       : from->methods->underflow(from);
}

void __pw_advance(buffer *from) {
  if (from->input < from->input_end)
    from->input++;
  else
    from->methods->take(from);
}

static istream *finish(istream *self, int state) {
  format *own = &IOS_OF(self)->format;
  own->state |= state;
  if (state && own->state & own->exceptions) throw_failure();
  return self;
}

static int end_if(int c) { return c == EOF ? EOF_BIT : 0; }

/* What a sentry does. Gives the buffer if the stream can be read. */
static buffer *begin(istream *self, bool skips_spaces) {
  ios *own = IOS_OF(self);
  int c = 0;
  if (!own->format.state) {
    buffer *tied = own->tie ? IOS_OF(own->tie)->buffer : NULL;
    if (tied) tied->methods->sync(tied);
    while (skips_spaces && own->format.flags & SKIPWS && isspace(c = __pw_peek(own->buffer)))
      __pw_advance(own->buffer);
    if (c != EOF) return own->buffer;
  }
  finish(self, FAIL_BIT | end_if(c));
  return NULL;
}

/* ---- Into a std::string ---- */

enum { LOCAL_CAPACITY = 15 };

typedef struct whole_string {
  string head;
  union {
    char local[LOCAL_CAPACITY + 1];
    size_t capacity;
  };
} whole_string;

void *new_object(size_t size) SYMBOL("_Znwm");

static void set_size(whole_string *text, size_t size) {
  text->head.size = size;
  text->head.bytes[size] = '\0';
}

static void append(whole_string *text, int c) {
  size_t size = text->head.size;
  bool is_local = text->head.bytes == text->local;
  if (size == (is_local ? LOCAL_CAPACITY : text->capacity)) {
    char *larger = memcpy(new_object(2 * size + 1), text->head.bytes, size);
    if (!is_local) delete_object(text->head.bytes);
    text->head.bytes = larger;
    text->capacity = 2 * size;
  }
  text->head.bytes[size] = (char)c;
  set_size(text, size + 1);
}

#define STRING_READER(name)                                                                        \
  "_ZSt" name "IcSt11char_traitsIcESaIcEERSt13basic_istreamIT_T0_ES7_RNSt7__cxx1112basic_"         \
  "stringIS4_S5_T1_EE"

DEFINE(istream *, read_line, (istream * self, whole_string *text, char delimiter),
       STRING_READER("7getline") "S4_") {
  buffer *from = begin(self, false);
  if (!from) return self;
  set_size(text, 0);
  for (int c; (c = __pw_peek(from)) != EOF; append(text, c)) {
    __pw_advance(from);
    if (c == (unsigned char)delimiter) return self;
  }
  return finish(self, text->head.size ? EOF_BIT : EOF_BIT | FAIL_BIT);
}

DEFINE(istream *, read_word, (istream * self, whole_string *text), STRING_READER("rs")) {
  buffer *from = begin(self, true);
  if (!from) return self;
  long *width = &IOS_OF(self)->format.width;
  size_t most = *width > 0 ? (size_t)*width : SIZE_MAX;
  int c = 0;
  *width = 0;
  for (set_size(text, 0); text->head.size < most && (c = __pw_peek(from)) != EOF && !isspace(c);
       __pw_advance(from))
    append(text, c);
  return finish(self, end_if(c) | (text->head.size ? 0 : FAIL_BIT));
}

/* ---- Into an array ---- */

DEFINE(void, read_word_to_array, (istream * self, char *bytes, long room),
       "_ZSt17__istream_extractRSiPcl") {
  buffer *from = begin(self, true);
  if (!from) return;
  long *width = &IOS_OF(self)->format.width, count = 0;
  if (*width > 0 && *width < room) room = *width;
  *width = 0;
  int c = 0;
  for (; count < room - 1 && (c = __pw_peek(from)) != EOF && !isspace(c); __pw_advance(from))
    bytes[count++] = (char)c;
  bytes[count] = '\0';
  finish(self, end_if(c) | (count ? 0 : FAIL_BIT));
}

DEFINE(istream *, read_line_to_array, (istream * self, char *bytes, long room, char delimiter),
       "_ZNSi7getlineEPclc") {
  buffer *from = begin(self, false);
  long count = 0;
  int c = 0;
  for (; from && (c = __pw_peek(from)) != EOF && c != (unsigned char)delimiter && count + 1 < room;
       __pw_advance(from))
    bytes[count++] = (char)c;
  bool is_whole = from && c == (unsigned char)delimiter;
  if (is_whole) __pw_advance(from);
  if (room > 0) bytes[count] = '\0';
  self->count = count + is_whole;
  return finish(self, end_if(c) | (is_whole || (c == EOF && count) ? 0 : FAIL_BIT));
}

/* ---- Into nothing, or another buffer ---- */

DEFINE(istream *, ignore_until, (istream * self, long most, int delimiter), "_ZNSi6ignoreEli") {
  buffer *from = begin(self, false);
  int c = 0;
  for (self->count = 0; from && self->count < most && (c = __pw_peek(from)) != EOF;) {
    __pw_advance(from);
    self->count++;
    if (c == delimiter) break;
  }
  return finish(self, end_if(c));
}

DEFINE(istream *, ignore, (istream * self, long most), "_ZNSi6ignoreEl") {
  return ignore_until(self, most, EOF);
}

DEFINE(long, copy_buffer, (buffer * from, buffer *to, bool *has_ended),
       "_ZSt21__copy_streambufs_eofIcSt11char_traitsIcEElPSt15basic_streambufIT_T0_ES6_Rb") {
  long count = 0;
  int c;
  for (; (c = __pw_peek(from)) != EOF && to->methods->write(to, &(char){(char)c}, 1) == 1; count++)
    __pw_advance(from);
  *has_ended = c == EOF;
  return count;
}
