#include <QtGlobal>

#include <cerrno>

#include <sched.h>

#if __has_feature(thread_sanitizer)
// ThreadSanitizer aborts on the call with which Qt 6.4 starts a process. Refusing it gives the plain layout.
extern "C" int clone(int (* /*child*/)(void*), void* /*stack*/, int /*flags*/, void* /*argument*/, ...) noexcept {
    errno = ENOSYS;
    return -1;
}
#endif
