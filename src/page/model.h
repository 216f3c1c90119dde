/* The model of all that a page can print: a DAG of strings, with conditions on its choices.
 *
 * An interpreter's values are nodes too, so that printing one copies nothing and every byte keeps
 * its source. Whoever built a model owns it; readers change nothing. Concatenations lean left and
 * can be a million deep, so walk them with a loop or an explicit stack. */
#ifndef PW_PAGE_MODEL_H
#define PW_PAGE_MODEL_H

#include <stdbool.h>
#include <stdint.h>

#define PW_PAGE_NOWHERE UINT32_MAX /* for a file or a literal */

typedef struct pw_page_node pw_page_node;
typedef struct pw_page_semantics pw_page_semantics; /* see semantics.h */

typedef enum pw_page_kind {
  PW_PAGE_TEXT,      /* `text`, of `size` bytes, not NUL-terminated */
  PW_PAGE_UNKNOWN,   /* `unknown`: any value of its `types`, printed as PHP would */
  PW_PAGE_CONCAT,    /* `concat` */
  PW_PAGE_CHOICE,    /* `choice` */
  PW_PAGE_REPEAT,    /* `group`: its body, any number of times or none */
  PW_PAGE_SCOPE,     /* `group`: its body once */
  PW_PAGE_REFERENCE, /* `group`: as SCOPE, but for recursion. Only these make cycles */
  PW_PAGE_PRINT,     /* `print`: the statement that printed a string that is not constant */
  PW_PAGE_EXIT,      /* the page ends here, cut short: nothing that follows is printed */

  /* These appear only in conditions and as arguments of unknowns. */
  PW_PAGE_ABSENT, /* an undefined variable or a missing entry */
  PW_PAGE_NULL,
  PW_PAGE_BOOLEAN, /* `integer` */
  PW_PAGE_INTEGER, /* `integer` */
  PW_PAGE_FLOAT,   /* `real` */
  PW_PAGE_ARRAY,   /* from here on, `pointer` is private to the interpreter */
  PW_PAGE_OBJECT,
  PW_PAGE_ALIAS,
  PW_PAGE_DECLARATION
} pw_page_kind;

/* The types that a node's value may have. */
enum {
  PW_TYPE_ABSENT = 1 << 0,
  PW_TYPE_NULL = 1 << 1,
  PW_TYPE_FALSE = 1 << 2,
  PW_TYPE_TRUE = 1 << 3,
  PW_TYPE_INT = 1 << 4,
  PW_TYPE_FLOAT = 1 << 5,
  PW_TYPE_STRING = 1 << 6,
  PW_TYPE_ARRAY = 1 << 7,
  PW_TYPE_OBJECT = 1 << 8, /* resources too */
  PW_TYPE_ALIAS = 1 << 9,
  PW_TYPE_NOTHING = PW_TYPE_ABSENT | PW_TYPE_NULL,
  PW_TYPE_BOOL = PW_TYPE_FALSE | PW_TYPE_TRUE,
  PW_TYPE_NUMBER = PW_TYPE_INT | PW_TYPE_FLOAT,
  PW_TYPE_SCALAR = PW_TYPE_BOOL | PW_TYPE_NUMBER | PW_TYPE_STRING,
  PW_TYPE_DATA = PW_TYPE_NULL | PW_TYPE_SCALAR | PW_TYPE_ARRAY, /* with no object at any depth */
  PW_TYPE_ANY = PW_TYPE_DATA | PW_TYPE_OBJECT
};

/* What a node, or anything below it, holds. */
enum {
  PW_PAGE_VARIES = 1 << 0,  /* it is not one constant */
  PW_PAGE_MARKUP = 1 << 1,  /* bytes of a literal that holds < or > */
  PW_PAGE_EXITS = 1 << 2,   /* an EXIT */
  PW_PAGE_PRINTS = 1 << 3,  /* a byte or an unknown */
  PW_PAGE_OBJECTS = 1 << 4, /* an object or an alias */
  PW_PAGE_PLURAL = 1 << 5,  /* it stands for many values, so two tests of it may disagree */
  PW_PAGE_TAINTED = 1 << 6  /* an unknown that comes from the request */
};

/* Where an unknown comes from. A derived unknown has the greatest source among its inputs. */
typedef enum pw_page_source {
  PW_SOURCE_COMPUTED,    /* from known values, by something that is not modelled exactly */
  PW_SOURCE_ENVIRONMENT, /* time, chance, settings, the server, a file that was not found */
  PW_SOURCE_WIDENED,     /* a budget or a loop's fixpoint */
  PW_SOURCE_UNDEFINED,   /* a function, method or class that is defined nowhere */
  PW_SOURCE_FILE,
  PW_SOURCE_DATABASE,
  PW_SOURCE_SESSION,
  PW_SOURCE_REQUEST
} pw_page_source;

typedef enum pw_page_step {
  PW_STEP_ROOT,      /* `name` is all there is: "$_GET", "a constant" */
  PW_STEP_ELEMENT,   /* arguments[0][arguments[1]], or a property; any element if there is no key */
  PW_STEP_KEY,       /* a key of arguments[0] */
  PW_STEP_CALL,      /* name(arguments...): a built-in, or an operator or cast such as "(int)" */
  PW_STEP_UNDEFINED, /* name(arguments...), which is defined nowhere */
  PW_STEP_ANY_OF     /* widening: made of any of the arguments, whole or in part */
} pw_page_step;

/* The name of an ANY_OF that is one of its argument's values, as it was. */
#define PW_PAGE_ONE_OF "one of"
/* The name of a ROOT that is an integer key of an array. */
#define PW_PAGE_SOME_KEY "a key"

typedef struct pw_page_unknown {
  uint8_t source, step;
  uint16_t count;      /* of arguments */
  uint32_t file, line; /* where it arose */
  const char *name;
  const pw_page_semantics *semantics; /* of the function that gave a CALL or a ROOT, or NULL */
  const pw_page_node *const *arguments;
  /* A string whose literals may be among its bytes, or NULL. They count as printed with it. */
  const pw_page_node *parts;
} pw_page_unknown;

typedef enum pw_page_test {
  PW_TEST_TRUE,
  PW_TEST_FALSE,
  PW_TEST_MAYBE, /* free each time that it is met */
  PW_TEST_NOT,   /* `left` */
  PW_TEST_AND,   /* `left`, `right`. A disjunction is the negation of one */
  /* Atoms. The same test of the same value is the same pointer. */
  PW_TEST_OPAQUE,    /* see `file` and `line`. If `left` is set, it is an AND that grew too large */
  PW_TEST_TRUTHY,    /* `subject` */
  PW_TEST_TYPE,      /* `subject` has one of `types`; isset is the negation of PW_TYPE_NOTHING */
  PW_TEST_IDENTICAL, /* `subject` === `operand`; a constant is always the operand */
  PW_TEST_EQUAL,     /* `subject` == `operand` */
  PW_TEST_LESS,      /* `subject` < `operand`; either may be the constant */
  PW_TEST_INSTANCE   /* `subject` instanceof the class that `operand` names */
} pw_page_test;

/* The test in the source that a condition is the outcome of. */
typedef struct pw_page_excerpt {
  uint32_t file, start, end; /* in bytes */
  bool is_negated;           /* the test holds where the condition does not */
} pw_page_excerpt;

typedef struct pw_page_condition {
  uint8_t test;
  uint8_t size; /* atoms in it, written out; a few dozen at most */
  union {
    uint16_t types;
    bool is_chance; /* an OPAQUE that stands for no test: a loop goes on, or a call fails */
  };
  uint32_t id;     /* from the same count as nodes */
  uint32_t newest; /* the greatest id among the unknowns and opaque atoms that it depends on */
  uint32_t file, line;
  const pw_page_excerpt *excerpt; /* or NULL; that of a NOT is its operand's */
  union {
    struct {
      const struct pw_page_condition *left, *right;
    };
    struct {
      const pw_page_node *subject, *operand;
    };
  };
} pw_page_condition;

/* Only the member for its kind is allocated, so a node is never copied by assignment. */
struct pw_page_node {
  uint8_t kind, flags;
  uint16_t types : 14;
  /* Of one that may exit: whether it always does, and whether it prints on a path that does not. */
  uint16_t always_exits : 1, prints_otherwise : 1;
  uint32_t id;     /* unique in a model, and below its `id_count`; but 0 for many constant leaves */
  uint32_t newest; /* as in a condition */
  uint32_t size;   /* of a string: the fewest bytes that it can have */
  uint64_t hash;   /* of its shape: it ignores conditions, and which unknown of a kind is meant */
  union {
    struct {
      const char *bytes;
      uint32_t file, literal; /* the token that the bytes come from, or PW_PAGE_NOWHERE */
      uint32_t offset;        /* in the token's decoded text; approximate once bytes are changed */
    } text;
    struct {
      const pw_page_node *left, *right;
      const pw_page_node *flat; /* the interpreter's cache */
      uint32_t depth;           /* of concatenations down the left side */
    } concat;
    struct {
      const pw_page_condition *condition;
      const pw_page_node *then, *otherwise;
      uint32_t leaves; /* alternatives that are not choices, written out; it saturates */
    } choice;
    /* An atom with first_local <= newest < end_local is decided anew each time the body starts, and
     * is forgotten when it ends. */
    struct {
      const pw_page_node *body;
      uint32_t first_local, end_local;
    } group;
    struct {
      const pw_page_node *body;
      uint32_t file, line;
      bool is_joined; /* the place is where the body is joined to markup, in code or a template */
    } print;
    pw_page_unknown unknown;
    int64_t integer;
    double real;
    void *pointer;
  };
};

/* Whether the atom is decided anew each time that the body of this REPEAT, SCOPE or REFERENCE
 * starts. */
static inline bool pw_page_is_local(const pw_page_condition *atom, const pw_page_node *group) {
  return atom->newest >= group->group.first_local && atom->newest < group->group.end_local;
}

typedef struct pw_page_model {
  const pw_page_node *root;
  uint32_t id_count;
} pw_page_model;

#endif
