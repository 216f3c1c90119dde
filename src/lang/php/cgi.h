/* Serves requests with the real php-cgi, for `--confirm`.
 *
 * The application runs in a scratch copy without links, with no php.ini, no database or network
 * extension, no network, process or mail function, and open_basedir set to the copy. */
#ifndef PW_LANG_PHP_CGI_H
#define PW_LANG_PHP_CGI_H

#include "page/application.h"

extern const pw_application_server pw_php_cgi_server;

#endif
