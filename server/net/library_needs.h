/* Stops the build on a libwebsockets with which the server would compile, and then not work. */
#pragma once

#include <lws_config.h>

#if LWS_LIBRARY_VERSION_MAJOR * 100 + LWS_LIBRARY_VERSION_MINOR < 401
#error "Carom needs libwebsockets 4.1 or later."
#endif

#if LWS_LIBRARY_VERSION_MAJOR == 4 && LWS_LIBRARY_VERSION_MINOR == 4 && \
    LWS_LIBRARY_VERSION_PATCH < 2
#error "libwebsockets 4.4.0 and 4.4.1 break the handshake of JSON clients. Use 4.1 or 4.3."
#endif

#ifndef LWS_WITH_LIBUV
#error "Carom needs a libwebsockets that was built with -DLWS_WITH_LIBUV=ON."
#endif

#if !defined(LWS_WITH_CUSTOM_HEADERS) || !defined(LWS_WITH_HTTP_UNCOMMON_HEADERS)
#error \
    "Carom needs a libwebsockets with LWS_WITH_CUSTOM_HEADERS and LWS_WITH_HTTP_UNCOMMON_HEADERS."
#endif
