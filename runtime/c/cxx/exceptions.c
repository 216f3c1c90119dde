/* The standard classes of exceptions, and the functions with which the headers throw them. */
#include "cxx.h"

/* The text of an exception, which its copies share. Printing a number that depends on the inputs
 * makes a path for each count of digits, so a format waits until the program asks for the text. */
typedef struct message {
  size_t references;
  char *text;
  const char *format; /* of the text that is still to be made; or NULL */
  size_t arguments[3];
} message;

/* Only logic_error, runtime_error and their kin have the message. */
typedef struct exception {
  const void *const *methods;
  message *message;
} exception;

typedef const char *describer(exception *self);

/* After the two destructors. */
enum { WHAT = 2 };

static message *new_message(const char *bytes, size_t size) {
  message *made = __pw_allocate(NULL, sizeof *made);
  *made = (message){.references = 1, .text = __pw_allocate(NULL, size + 1)};
  memcpy(made->text, bytes, size);
  made->text[size] = '\0';
  return made;
}

static message *share(const exception *other) {
  other->message->references++;
  return other->message;
}

static void drop_message(void *object) {
  message *own = ((exception *)object)->message;
  if (--own->references) return;
  free(own->text);
  free(own);
}

static const char *read_message(exception *self) {
  enum { MOST_DIGITS = 20 };
  message *own = self->message;
  if (!own->format) return own->text;
  size_t room = strlen(own->text) + strlen(own->format) + 3 * MOST_DIGITS + 1;
  own->text = __pw_allocate(own->text, room);
  snprintf(own->text, room, own->format, own->arguments[0], own->arguments[1], own->arguments[2]);
  own->format = NULL;
  return own->text;
}

static void keep(UNUSED void *object) {}

/* ---- The classes ---- */

#define DESTRUCTORS(name, symbol, destroy)                                                         \
  DEFINE(void, destroy_##name, (void *self), "_ZN" symbol "D2Ev") { destroy(self); }               \
  DEFINE(void, destroy_whole_##name, (void *self), "_ZN" symbol "D1Ev") { destroy(self); }         \
  DEFINE(void, delete_##name, (void *self), "_ZN" symbol "D0Ev") {                                 \
    destroy(self);                                                                                 \
    delete_object(self);                                                                           \
  }

#define METHODS(name, symbol, what)                                                                \
  const void *const name##_methods[] SYMBOL("_ZTV" symbol) = {NULL, &name##_type, destroy_##name,  \
                                                              delete_##name, what};

#define TYPE(name, symbol, base)                                                                   \
  const derived_type name##_type SYMBOL("_ZTI" symbol) = {                                         \
      {derived_class_methods + FIRST_METHOD, symbol}, (const type *)&base##_type};

#define DESCRIBER(name, symbol, text)                                                              \
  DEFINE(const char *, describe_##name, (UNUSED exception * self), "_ZNK" symbol "4whatEv") {      \
    return text;                                                                                   \
  }

const type exception_type = {plain_class_methods + FIRST_METHOD, "St9exception"};
DESTRUCTORS(exception, "St9exception", keep)
DESCRIBER(exception, "St9exception", "std::exception")
METHODS(exception, "St9exception", describe_exception)

/* A class whose text never varies. */
#define PLAIN(name, symbol, base, text)                                                            \
  TYPE(name, symbol, base)                                                                         \
  DESTRUCTORS(name, symbol, keep)                                                                  \
  DESCRIBER(name, symbol, text)                                                                    \
  METHODS(name, symbol, describe_##name)

PLAIN(bad_alloc, "St9bad_alloc", exception, "std::bad_alloc")
PLAIN(bad_length, "St20bad_array_new_length", bad_alloc, "std::bad_array_new_length")
PLAIN(bad_cast, "St8bad_cast", exception, "std::bad_cast")
PLAIN(bad_typeid, "St10bad_typeid", exception, "std::bad_typeid")
PLAIN(bad_exception, "St13bad_exception", exception, "std::bad_exception")
PLAIN(bad_call, "St17bad_function_call", exception, "bad_function_call")
PLAIN(bad_weak_ptr, "St12bad_weak_ptr", exception, "bad_weak_ptr")

/* A constructor has one symbol for a whole object, and one for a base. */
#define CONSTRUCTOR(name, label, symbol, signature, parameter, value)                              \
  DEFINE(void, label##_##name, (exception * self, parameter), "_ZN" symbol "C2E" signature) {      \
    *self = (exception){name##_methods + FIRST_METHOD, value};                                     \
  }                                                                                                \
  DEFINE(void, label##_whole_##name, (exception * self, parameter),                                \
         "_ZN" symbol "C1E" signature) {                                                           \
    *self = (exception){name##_methods + FIRST_METHOD, value};                                     \
  }

static void throw_message(const void *const *methods, message *said) {
  exception *made = __cxa_allocate_exception(sizeof *made);
  *made = (exception){methods + FIRST_METHOD, said};
  __cxa_throw(made, methods[FIRST_METHOD - 1], said ? drop_message : NULL);
}

#define WITH_TEXT(name, symbol, thrower, base, what)                                               \
  TYPE(name, symbol, base)                                                                         \
  DESTRUCTORS(name, symbol, drop_message)                                                          \
  METHODS(name, symbol, describe_##what)                                                           \
  CONSTRUCTOR(name, from_text, symbol, "PKc", const char *text, new_message(text, strlen(text)))   \
  CONSTRUCTOR(name, from_string, symbol, "RKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE", \
              const string *text, new_message(text->bytes, text->size))                            \
  DEFINE(void, throw_##name, (const char *text), "_ZSt" thrower "PKc") {                           \
    throw_message(name##_methods, new_message(text, strlen(text)));                                \
  }

static exception *assign(exception *self, const exception *other) {
  message *shared = share(other);
  drop_message(self);
  self->message = shared;
  return self;
}

/* A class that has the message as its own member. To move is to copy. */
#define HOLDER(name, symbol, thrower)                                                              \
  DESCRIBER(name, symbol, read_message(self))                                                      \
  WITH_TEXT(name, symbol, thrower, exception, name)                                                \
  CONSTRUCTOR(name, copy, symbol, "RKS_", const exception *other, share(other))                    \
  CONSTRUCTOR(name, move, symbol, "OS_", const exception *other, share(other))                     \
  DEFINE(exception *, assign_##name, (exception * self, exception * other),                        \
         "_ZN" symbol "aSERKS_") {                                                                 \
    return assign(self, other);                                                                    \
  }                                                                                                \
  DEFINE(exception *, assign_moved_##name, (exception * self, exception * other),                  \
         "_ZN" symbol "aSEOS_") {                                                                  \
    return assign(self, other);                                                                    \
  }

HOLDER(logic, "St11logic_error", "19__throw_logic_error")
WITH_TEXT(domain, "St12domain_error", "20__throw_domain_error", logic, logic)
WITH_TEXT(argument, "St16invalid_argument", "24__throw_invalid_argument", logic, logic)
WITH_TEXT(length, "St12length_error", "20__throw_length_error", logic, logic)
WITH_TEXT(out_of_range, "St12out_of_range", "20__throw_out_of_range", logic, logic)
HOLDER(runtime, "St13runtime_error", "21__throw_runtime_error")
WITH_TEXT(range, "St11range_error", "19__throw_range_error", runtime, runtime)
WITH_TEXT(overflow, "St14overflow_error", "22__throw_overflow_error", runtime, runtime)
WITH_TEXT(underflow, "St15underflow_error", "23__throw_underflow_error", runtime, runtime)

const char *__pw_summarise_exception(void *object) {
  exception *self = object;
  describer *what = (describer *)self->methods[WHAT];
  return what == describe_logic ? self->message->text : what(self);
}

/* ---- Throwing ---- */

void throw_bad_alloc(void) { throw_message(bad_alloc_methods, NULL); }

#define THROWER(name, symbol, class)                                                               \
  DEFINE(void, name, (void), symbol) { throw_message(class##_methods, NULL); }

THROWER(throw_bad_length, "_ZSt28__throw_bad_array_new_lengthv", bad_length)
THROWER(throw_bad_cast, "_ZSt16__throw_bad_castv", bad_cast)
THROWER(throw_bad_typeid, "_ZSt18__throw_bad_typeidv", bad_typeid)
THROWER(throw_bad_exception, "_ZSt21__throw_bad_exceptionv", bad_exception)
THROWER(throw_bad_call, "_ZSt25__throw_bad_function_callv", bad_call)
THROWER(fail_length, "__cxa_throw_bad_array_new_length", bad_length)
THROWER(fail_cast, "__cxa_bad_cast", bad_cast)
THROWER(fail_typeid, "__cxa_bad_typeid", bad_typeid)

/* The headers' formats start with the name of a function, or with %s for one, and then have %zu. */
DEFINE(void, throw_formatted, (const char *format, ...), "_ZSt24__throw_out_of_range_fmtPKcz") {
  size_t values[3] = {0}, count = 0;
  va_list arguments;
  va_start(arguments, format);
  for (const char *at = format; count < 3 && (at = strchr(at, '%')); at++)
    values[count++] = va_arg(arguments, size_t);
  va_end(arguments);
  const char *name = *format == '%' ? (const char *)values[0] : format;
  size_t size = 0;
  while (name[size] && (name[size] != ':' || name[size + 1] != ' ')) size++;
  message *said = new_message(name, size);
  said->format = format;
  memcpy(said->arguments, values, sizeof values);
  throw_message(out_of_range_methods, said);
}
