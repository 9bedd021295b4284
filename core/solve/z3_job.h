#pragma once

#include <memory>
#include <stop_token>
#include <thread>

namespace z3 {
class context;
} // namespace z3

namespace pathfront {

/// A Z3 context for one question, so that no answer depends on an earlier one.
class Z3Job {
public:
    /// Each check may spend `budget` of Z3's units of work. A few of Z3's procedures hardly count theirs, so a clock
    /// set far beyond the time that the budget should take also ends the job.
    Z3Job(unsigned budget, const std::stop_token& stop);
    ~Z3Job();

    /// For the checks from now on. The clock stays as it was set.
    void setBudget(unsigned budget);

    /// To be called before a solver is destroyed: an interrupt would make Z3 throw in its destructors, and so abort.
    void endInterrupts() noexcept;

    z3::context& context() { return *context_; }

private:
    std::unique_ptr<z3::context> context_;
    bool interrupted_ = false; ///< the watcher's, until it has been joined
    std::jthread watcher_;
};

} // namespace pathfront
