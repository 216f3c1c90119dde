/* The syntax tree of one PHP file, in one grammar from PHP 5.2 to 8.4.
 *
 * A tree never changes once it is parsed, so workers share it. Each kind's comment gives its
 * children in order: `x?` may be NULL, `x...` is all of the node's children, and `x*` is a LIST.
 * Names are resolved against the namespace and its imports, and have no leading backslash. */
#ifndef PW_LANG_PHP_SYNTAX_AST_H
#define PW_LANG_PHP_SYNTAX_AST_H

#include "base/diagnostic.h"
#include "base/vector.h"

#include <string.h>

/* NUL-terminated, though it may hold NULs. `bytes` is NULL for no string. */
typedef struct pw_php_text {
  const char *bytes;
  uint32_t size;
} pw_php_text;

typedef enum pw_php_ast_kind {
  PW_PHP_AST_LIST, /* item...; as a statement, a block */

  /* Expressions. */
  PW_PHP_AST_NULL,
  PW_PHP_AST_BOOLEAN,     /* `integer` is 0 or 1 */
  PW_PHP_AST_INTEGER,     /* `integer`; also __LINE__ */
  PW_PHP_AST_FLOAT,       /* `real` */
  PW_PHP_AST_STRING,      /* `text`, decoded; `literal` */
  PW_PHP_AST_INTERPOLATE, /* part... */
  PW_PHP_AST_SHELL,       /* part...: backticks */
  PW_PHP_AST_MAGIC, /* `op`: what only the interpreter knows. Other magic constants are STRINGs */
  PW_PHP_AST_NAME,  /* `text` as resolved; `other` is the global name to fall back on, if any; `op`
                     */
  PW_PHP_AST_CONSTANT,         /* as NAME */
  PW_PHP_AST_VARIABLE,         /* `text`, without the $; `slot` */
  PW_PHP_AST_DYNAMIC_VARIABLE, /* name: $$name */
  PW_PHP_AST_ARRAY,            /* item...: a literal or a pattern, in which an item may be NULL */
  PW_PHP_AST_ITEM,             /* value, key?; BY_REFERENCE, SPREAD */
  PW_PHP_AST_INDEX,            /* base, index? */
  /* A class is a NAME or any expression; a member is a STRING or any expression. */
  PW_PHP_AST_PROPERTY,        /* object, member; NULLSAFE */
  PW_PHP_AST_STATIC_PROPERTY, /* class, member */
  PW_PHP_AST_CLASS_CONSTANT,  /* class, member */
  PW_PHP_AST_CLASS_NAME,      /* class: X::class */
  /* Each argument is an ARGUMENT. With CALLABLE the call is f(...), which makes a closure. */
  PW_PHP_AST_CALL,        /* NAME or expression, argument* */
  PW_PHP_AST_METHOD_CALL, /* object, member, argument*; NULLSAFE */
  PW_PHP_AST_STATIC_CALL, /* class, member, argument* */
  PW_PHP_AST_NEW,         /* class or CLASS, argument* */
  PW_PHP_AST_ARGUMENT,    /* value; `text` if it is named; SPREAD, BY_REFERENCE */
  PW_PHP_AST_UNARY,       /* operand; `op` */
  PW_PHP_AST_BINARY,      /* left, right; `op`, the short-circuit ones too */
  PW_PHP_AST_STEP,        /* target; `op` is ADD or SUBTRACT; POSTFIX */
  PW_PHP_AST_ASSIGN,      /* target, value; `op` is NONE for =; BY_REFERENCE. An ARRAY target
                             destructures */
  PW_PHP_AST_CONDITIONAL, /* condition, then?, else */
  PW_PHP_AST_INSTANCEOF,  /* value, class */
  PW_PHP_AST_ISSET,       /* value... */
  PW_PHP_AST_INCLUDE,     /* path; REQUIRED, ONCE */
  PW_PHP_AST_EXIT,        /* value? */
  PW_PHP_AST_YIELD,       /* value?, key? */
  PW_PHP_AST_MATCH,       /* subject, CASE* */
  PW_PHP_AST_CLOSURE, /* as FUNCTION. An arrow function has ARROW, and a body that is one RETURN */

  /* Statements. An expression stands for itself; inline HTML and <?= are ECHOs. */
  PW_PHP_AST_ECHO,     /* value... */
  PW_PHP_AST_IF,       /* CASE... (one for each if and elseif, and one without a test for else) */
  PW_PHP_AST_CASE,     /* test?, body. In a MATCH the test is a LIST, and the body an expression */
  PW_PHP_AST_SWITCH,   /* subject, CASE* */
  PW_PHP_AST_WHILE,    /* condition, body */
  PW_PHP_AST_DO,       /* condition, body */
  PW_PHP_AST_FOR,      /* start*, condition*, step*, body */
  PW_PHP_AST_FOREACH,  /* subject, value, key?, body; BY_REFERENCE */
  PW_PHP_AST_BREAK,    /* levels? */
  PW_PHP_AST_CONTINUE, /* levels? */
  PW_PHP_AST_RETURN,   /* value? */
  PW_PHP_AST_GOTO,     /* `text` */
  PW_PHP_AST_LABEL,    /* `text` */
  PW_PHP_AST_TRY,      /* body, CATCH*, finally? */
  PW_PHP_AST_CATCH,    /* NAME*, VARIABLE?, body */
  PW_PHP_AST_GLOBAL,   /* variable... */
  PW_PHP_AST_STATIC,   /* VARIABLE, value? */
  PW_PHP_AST_UNSET,    /* target... */

  /* Declarations, each with its name in `text` and its modifiers in `flags`. Those that PHP hoists
   * are children of the file's root LIST: namespace and declare blocks are flattened into it. */
  PW_PHP_AST_DEFINE, /* value: `const`, at the top or in a class; or value? of an ENUM_CASE */
  /* A hook is named get or set. With ARROW its body returns the value to get or store, and a set
   * without parameters has $value. */
  /* A captured VARIABLE has its `slot` in the closure, and in `integer` its slot outside. */
  PW_PHP_AST_FUNCTION,  /* PARAMETER*, body?, return type?, captured VARIABLE*; `scope`. Also a
                           method */
  PW_PHP_AST_PARAMETER, /* VARIABLE, default?, type?, hook FUNCTION*; BY_REFERENCE, SPREAD; promoted
                       if it has a visibility */
  PW_PHP_AST_CLASS,     /* parent NAME?, interface NAME*, member*; no `text` if it is anonymous */
  PW_PHP_AST_FIELD,     /* default?, type?, hook FUNCTION*: a property's declaration */
  PW_PHP_AST_USE_TRAIT, /* NAME*, TRAIT_RULE* */
  PW_PHP_AST_TRAIT_RULE, /* trait NAME?, insteadof NAME*; the method in `text`, its alias in `other`
                          */
  PW_PHP_AST_TYPE,       /* NAME...: any of these, or with INTERSECTION all. ?T includes "null" */

  PW_PHP_AST_KINDS
} pw_php_ast_kind;

typedef enum pw_php_op {
  PW_PHP_NONE,
  /* BINARY and ASSIGN. The words and, or are the same as && and ||. */
  PW_PHP_ADD,
  PW_PHP_SUBTRACT,
  PW_PHP_MULTIPLY,
  PW_PHP_DIVIDE,
  PW_PHP_MODULO,
  PW_PHP_POWER,
  PW_PHP_CONCAT,
  PW_PHP_SHIFT_LEFT,
  PW_PHP_SHIFT_RIGHT,
  PW_PHP_BIT_AND,
  PW_PHP_BIT_OR,
  PW_PHP_BIT_XOR,
  PW_PHP_COALESCE,
  PW_PHP_AND,
  PW_PHP_OR,
  PW_PHP_XOR,
  PW_PHP_EQUAL,
  PW_PHP_NOT_EQUAL,
  PW_PHP_IDENTICAL,
  PW_PHP_NOT_IDENTICAL,
  PW_PHP_LESS,
  PW_PHP_AT_MOST,
  PW_PHP_GREATER,
  PW_PHP_AT_LEAST,
  PW_PHP_SPACESHIP,
  /* UNARY */
  PW_PHP_NOT,
  PW_PHP_BIT_NOT,
  PW_PHP_NEGATE,
  PW_PHP_PLUS,
  PW_PHP_SILENCE,
  PW_PHP_TO_INT,
  PW_PHP_TO_FLOAT,
  PW_PHP_TO_STRING,
  PW_PHP_TO_BOOL,
  PW_PHP_TO_ARRAY,
  PW_PHP_TO_OBJECT,
  PW_PHP_TO_NULL,
  PW_PHP_EMPTY,
  PW_PHP_CLONE,
  PW_PHP_PRINT,
  PW_PHP_THROW,
  PW_PHP_EVAL,
  PW_PHP_YIELD_FROM,
  /* MAGIC */
  PW_PHP_MAGIC_FILE,
  PW_PHP_MAGIC_DIR,
  PW_PHP_MAGIC_CLASS,
  /* NAME: NONE for an ordinary one. A built-in type's `text` is in lower case. */
  PW_PHP_SELF,
  PW_PHP_PARENT,
  PW_PHP_STATIC,
  PW_PHP_BUILTIN_TYPE
} pw_php_op;

enum {
  PW_PHP_AST_BY_REFERENCE = 1 << 0, /* on a FUNCTION: it returns one */
  PW_PHP_AST_SPREAD = 1 << 1,
  PW_PHP_AST_NULLSAFE = 1 << 2,
  PW_PHP_AST_CALLABLE = 1 << 3,
  PW_PHP_AST_POSTFIX = 1 << 4,
  PW_PHP_AST_REQUIRED = 1 << 5,
  PW_PHP_AST_ONCE = 1 << 6,
  PW_PHP_AST_PARENTHESIZED = 1 << 7,
  PW_PHP_AST_ARROW = 1 << 8,
  PW_PHP_AST_INTERSECTION = 1 << 9,
  PW_PHP_AST_IS_PUBLIC = 1 << 10,
  PW_PHP_AST_IS_PROTECTED = 1 << 11,
  PW_PHP_AST_IS_PRIVATE = 1 << 12,
  PW_PHP_AST_IS_STATIC = 1 << 13,
  PW_PHP_AST_IS_ABSTRACT = 1 << 14,
  PW_PHP_AST_IS_FINAL = 1 << 15,
  PW_PHP_AST_IS_READONLY = 1 << 16,
  PW_PHP_AST_IS_INTERFACE = 1 << 17,
  PW_PHP_AST_IS_TRAIT = 1 << 18,
  PW_PHP_AST_IS_ENUM = 1 << 19,
  PW_PHP_AST_IS_ENUM_CASE = 1 << 20,
  PW_PHP_AST_IS_GENERATOR = 1 << 21
};

#define PW_PHP_NO_LITERAL UINT32_MAX

/* The variables that one function, or a file's top level, names. */
typedef struct pw_php_scope {
  const pw_php_text *variables; /* by slot */
  uint32_t variable_count;
} pw_php_scope;

typedef struct pw_php_ast {
  uint8_t kind, op;
  uint16_t height;
  uint32_t flags;
  uint32_t id;         /* 0..node_count-1 in its file, for tables kept beside the tree */
  uint32_t start, end; /* byte offsets in the source */
  uint32_t line;
  uint32_t count; /* of children */
  union {
    uint32_t
        literal;   /* index in the file's literals, or PW_PHP_NO_LITERAL for a name or the like */
    uint32_t slot; /* in the enclosing scope */
  };
  pw_php_text text;
  union {
    int64_t integer;
    double real;
    const char *other; /* or NULL */
    const pw_php_scope *scope;
  };
  const struct pw_php_ast *children[];
} pw_php_ast;

/* Whether the expression can be assigned to. */
static inline bool pw_php_is_lvalue(const pw_php_ast *node) {
  while (node->kind == PW_PHP_AST_INDEX) node = node->children[0];
  return node->kind == PW_PHP_AST_VARIABLE || node->kind == PW_PHP_AST_DYNAMIC_VARIABLE ||
         node->kind == PW_PHP_AST_PROPERTY || node->kind == PW_PHP_AST_STATIC_PROPERTY;
}

/* Whether a ?-> earlier in the chain may cut the expression short. */
static inline bool pw_php_is_nullsafe(const pw_php_ast *node) {
  for (; node->kind == PW_PHP_AST_METHOD_CALL || node->kind == PW_PHP_AST_PROPERTY ||
         node->kind == PW_PHP_AST_INDEX;
       node = node->children[0])
    if (node->flags & PW_PHP_AST_NULLSAFE) return true;
  return false;
}

/* Whether the expression is the variable of this name, such as "this". */
static inline bool pw_php_is_named(const pw_php_ast *node, const char *variable) {
  return node->kind == PW_PHP_AST_VARIABLE && node->text.bytes[0] == variable[0] &&
         !strcmp(node->text.bytes, variable);
}

/* One token of text: a quoted string, a constant piece of an interpolated string or heredoc, or a
 * run of inline HTML. */
typedef struct pw_php_literal {
  pw_php_text text;              /* decoded */
  uint32_t start, end;           /* of the token, with its quotes */
  uint32_t line, column;         /* from 1; the column counts bytes */
  uint32_t end_line, end_column; /* just past the token */
  /* Where escapes may stand for newlines too: the offset in `text` of each later line. Or NULL. */
  const uint32_t *line_starts;
  bool is_html;
  bool is_candidate;          /* the token holds < or > */
  const pw_php_ast *function; /* the innermost FUNCTION or CLOSURE around it, or NULL */
} pw_php_literal;

/* The attributes before a declaration, which only reflection reads. */
typedef struct pw_php_attributes {
  const pw_php_ast *list; /* of NEWs */
  uint32_t next;          /* the offset of the token that follows them */
} pw_php_attributes;

/* Owns all that it points to. */
typedef struct pw_php_tree {
  pw_arena arena;
  const pw_php_ast *root; /* a LIST */
  pw_php_scope scope;     /* of the top level */
  uint32_t node_count;
  bool strict_types;
  PW_VECTOR(pw_php_literal) literals;      /* in source order */
  PW_VECTOR(pw_php_attributes) attributes; /* likewise */
  PW_VECTOR(const pw_php_ast *)
  declarations; /* every named FUNCTION (not methods) and CLASS, at any depth */
} pw_php_tree;

#endif
