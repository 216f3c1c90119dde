#include "output/html/elements.h"

#include "output/html/words.h"

unsigned pw_html_element_traits(const char *name) {
  if (pw_html_is_among("div form h1 h2 h3 h4 h5 h6 address article aside blockquote center details "
                       "dialog fieldset figcaption figure footer header hgroup main nav pre search "
                       "section summary",
                       name))
    return PW_HTML_ELEMENT_BLOCK;
  if (pw_html_is_among("p li td tr th option dd dt optgroup thead tfoot caption rb rp rt rtc",
                       name))
    return PW_HTML_ELEMENT_OPTIONAL;
  if (pw_html_is_among(
          "a span b i label strong em button script style textarea title iframe abbr "
          "audio big canvas cite code font legend noscript object q s small sub sup tt u "
          "video",
          name))
    return PW_HTML_ELEMENT_INLINE;
  if (pw_html_is_among("table ul ol dl menu", name))
    return PW_HTML_ELEMENT_BLOCK | PW_HTML_ELEMENT_CONTAINER;
  if (pw_html_is_among("select datalist", name)) return PW_HTML_ELEMENT_CONTAINER;
  if (pw_html_is_among(
          "input br img hr link meta area base basefont bgsound col embed frame keygen "
          "param source track wbr",
          name))
    return PW_HTML_ELEMENT_VOID;
  return pw_html_is_among("html head body tbody colgroup", name) ? PW_HTML_ELEMENT_IMPLIED : 0;
}
