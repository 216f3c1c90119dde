/* What the HTML standard says of each element's tags. */
#ifndef PW_OUTPUT_HTML_ELEMENTS_H
#define PW_OUTPUT_HTML_ELEMENTS_H

enum {
  PW_HTML_ELEMENT_VOID = 1 << 0,     /* it has no end tag */
  PW_HTML_ELEMENT_IMPLIED = 1 << 1,  /* both tags may be left out */
  PW_HTML_ELEMENT_OPTIONAL = 1 << 2, /* the end tag may be left out */
  PW_HTML_ELEMENT_BLOCK = 1 << 3,    /* its start tag ends a paragraph */
  PW_HTML_ELEMENT_INLINE = 1 << 4,
  PW_HTML_ELEMENT_CONTAINER =
      1 << 5 /* a list or table, which hides outer items from their end tags */
};

/* For a lower-case name. 0 for SVG, MathML and custom elements, which "/>" can close. */
unsigned pw_html_element_traits(const char *name);

#endif
