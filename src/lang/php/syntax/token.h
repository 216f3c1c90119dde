/* PHP source as tokens. Every form of interpolation comes out as `{` expression `}`. */
#ifndef PW_LANG_PHP_SYNTAX_TOKEN_H
#define PW_LANG_PHP_SYNTAX_TOKEN_H

#include "lang/php/syntax/parse.h"

/* A token of one character is that character. */
typedef enum pw_php_token_kind {
  PW_PHP_TOKEN_END,
  PW_PHP_TOKEN_ERROR = 128, /* always the last but END */
  PW_PHP_TOKEN_HTML,        /* `detail` is the literal, as for the next two */
  PW_PHP_TOKEN_STRING,
  PW_PHP_TOKEN_PIECE,
  PW_PHP_TOKEN_KEY,  /* the bare word in "$a[word]" */
  PW_PHP_TOKEN_OPEN, /* of an interpolated string; `detail` is its quote, or 0 for a heredoc */
  PW_PHP_TOKEN_CLOSE,
  PW_PHP_TOKEN_ECHO_TAG,
  PW_PHP_TOKEN_VARIABLE, /* its text is the name, without the $ */
  PW_PHP_TOKEN_NAME,     /* perhaps qualified; `detail` is its pw_php_keyword */
  PW_PHP_TOKEN_NUMBER,
  PW_PHP_TOKEN_CAST,     /* `detail` is the pw_php_op, as for the next three */
  PW_PHP_TOKEN_OPERATOR, /* a binary one of several characters */
  PW_PHP_TOKEN_ASSIGN,   /* +=, .= and the like */
  PW_PHP_TOKEN_STEP,
  PW_PHP_TOKEN_ARROW,
  PW_PHP_TOKEN_NULLSAFE_ARROW,
  PW_PHP_TOKEN_DOUBLE_ARROW,
  PW_PHP_TOKEN_DOUBLE_COLON,
  PW_PHP_TOKEN_ELLIPSIS,
  PW_PHP_TOKEN_ATTRIBUTE
} pw_php_token_kind;

/* A version of PHP, as ten times its number. PHP 8 made #[ start an attribute, and no longer a
 * comment, and dropped the index in braces. */
typedef unsigned pw_php_version;
enum { PW_PHP_8 = 80 };

/* In the order of their spellings, which a search relies on. The last column is the version that
 * reserved the word, or 0: code for earlier versions may use it as a name. */
// clang-format off
#define PW_PHP_KEYWORDS(X) \
  X(MAGIC_CLASS, "__class__", 0) X(MAGIC_DIR, "__dir__", 0) X(MAGIC_FILE, "__file__", 0) \
  X(MAGIC_FUNCTION, "__function__", 0) X(HALT, "__halt_compiler", 0) X(MAGIC_LINE, "__line__", 0) \
  X(MAGIC_METHOD, "__method__", 0) X(MAGIC_NAMESPACE, "__namespace__", 0) \
  X(MAGIC_PROPERTY, "__property__", 84) X(MAGIC_TRAIT, "__trait__", 0) X(ABSTRACT, "abstract", 0) \
  X(AND, "and", 0) X(ARRAY, "array", 0) X(AS, "as", 0) X(BREAK, "break", 0) X(CASE, "case", 0) \
  X(CATCH, "catch", 0) X(CLASS, "class", 0) X(CLONE, "clone", 0) X(CONST, "const", 0) \
  X(CONTINUE, "continue", 0) X(DECLARE, "declare", 0) X(DEFAULT, "default", 0) X(DIE, "die", 0) \
  X(DO, "do", 0) X(ECHO, "echo", 0) X(ELSE, "else", 0) X(ELSEIF, "elseif", 0) X(EMPTY, "empty", 0) \
  X(ENDDECLARE, "enddeclare", 0) X(ENDFOR, "endfor", 0) X(ENDFOREACH, "endforeach", 0) \
  X(ENDIF, "endif", 0) X(ENDSWITCH, "endswitch", 0) X(ENDWHILE, "endwhile", 0) X(EVAL, "eval", 0) \
  X(EXIT, "exit", 0) X(EXTENDS, "extends", 0) X(FINAL, "final", 0) X(FINALLY, "finally", 55) \
  X(FN, "fn", 74) X(FOR, "for", 0) X(FOREACH, "foreach", 0) X(FUNCTION, "function", 0) \
  X(GLOBAL, "global", 0) X(GOTO, "goto", 53) X(IF, "if", 0) X(IMPLEMENTS, "implements", 0) \
  X(INCLUDE, "include", 0) X(INCLUDE_ONCE, "include_once", 0) X(INSTANCEOF, "instanceof", 0) \
  X(INSTEADOF, "insteadof", 54) X(INTERFACE, "interface", 0) X(ISSET, "isset", 0) \
  X(LIST, "list", 0) X(MATCH, "match", 80) X(NAMESPACE, "namespace", 53) X(NEW, "new", 0) \
  X(OR, "or", 0) X(PRINT, "print", 0) X(PRIVATE, "private", 0) X(PROTECTED, "protected", 0) \
  X(PUBLIC, "public", 0) X(READONLY, "readonly", 81) X(REQUIRE, "require", 0) \
  X(REQUIRE_ONCE, "require_once", 0) X(RETURN, "return", 0) X(STATIC, "static", 0) \
  X(SWITCH, "switch", 0) X(THROW, "throw", 0) X(TRAIT, "trait", 54) X(TRY, "try", 0) \
  X(UNSET, "unset", 0) X(USE, "use", 0) X(VAR, "var", 0) X(WHILE, "while", 0) X(XOR, "xor", 0) \
  X(YIELD, "yield", 55)
// clang-format on

#define PW_PHP_KEYWORD_NAME(name, spelling, since) PW_PHP_WORD_##name,
typedef enum pw_php_keyword {
  PW_PHP_WORD_NONE,
  PW_PHP_KEYWORDS(PW_PHP_KEYWORD_NAME) PW_PHP_WORD_COUNT
} pw_php_keyword;

typedef struct pw_php_token {
  uint8_t kind;
  uint32_t detail;
  uint32_t start, end, line;
} pw_php_token;

typedef struct pw_php_tokens {
  PW_VECTOR(pw_php_token) list; /* ends in END */
  const char *problem;          /* what an ERROR token is about */
} pw_php_tokens;

/* Fills in zeroed tokens, and the tree's literals. */
void pw_php_tokenize(const pw_php_source *source, pw_php_version version, pw_php_tree *tree,
                     pw_php_tokens *tokens);
const char *pw_php_keyword_spelling(pw_php_keyword keyword);
bool pw_php_keyword_is_reserved(pw_php_keyword keyword, pw_php_version version);

#endif
