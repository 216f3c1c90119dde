/* Nothing is exported from a static build. */
#define CMARK_EXPORT
