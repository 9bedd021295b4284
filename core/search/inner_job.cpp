#include "core/search/inner_job.h"

#include <stdexcept>

namespace pathfront::inline search {
namespace {

void awaitInner(const Job& outer, Job& inner, std::chrono::milliseconds grace) {
    constexpr std::chrono::milliseconds kPoll(25);
    while (!inner.waitFor(kPoll)) {
        if (outer.stopToken().stop_requested() && !inner.waitFor(grace)) {
            inner.stop();
        }
    }
    if (const std::string failure = inner.status().failure; !failure.empty()) {
        throw std::runtime_error(failure);
    }
}

} // namespace

void withGraceAfterAStop(const Job& outer, const std::function<void(Job&)>& work) {
    Job inner(outer.threads(), std::nullopt, work);
    awaitInner(outer, inner, std::chrono::milliseconds(250));
}

void withinSeconds(const Job& outer, double seconds, Effort effort, const std::function<void(Job&)>& work) {
    Job inner(outer.threads(), seconds, work, effort);
    awaitInner(outer, inner, {});
}

} // namespace pathfront::inline search
