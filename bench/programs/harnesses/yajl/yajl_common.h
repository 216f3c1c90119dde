/* YAJL's build would copy this file here. */
#include "api/yajl_common.h"
