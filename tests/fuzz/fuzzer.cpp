#include "tests/fuzz/parsers/parsers.h"

#include <QString>

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include <sys/time.h>

// libFuzzer's own limits count wall time, which says little on a busy computer. These count CPU time.

// NOLINTBEGIN(readability-identifier-naming): libFuzzer calls these by name

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
    std::signal(SIGXCPU, [](int) { std::raise(SIGINT); }); // at `ulimit -St`, stop with the statistics
    std::signal(SIGVTALRM, [](int) {
        std::fputs("ERROR: this input takes too long\n", stderr);
        std::abort();
    });
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    static const std::string parser = qEnvironmentVariable("PATHFRONT_PARSER").toStdString();
    constexpr itimerval kForOneInput{.it_value = {.tv_sec = 20}};
    setitimer(ITIMER_VIRTUAL, &kForOneInput, nullptr);
    pathfront::testing::feedParser(parser, {data, size});
    return 0;
}

// NOLINTEND(readability-identifier-naming)
