#pragma once

#include <string_view>

namespace pathfront::inline formats::executable {

/// The rest of the header.
inline constexpr std::string_view kMachine = R"code(
#ifdef __GNUC__ // a model may compare a thing with itself
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wtautological-compare"
#endif

namespace @namespace@ {

namespace pf = ::pathfront_runtime_1;
using pf::Fault, pf::Int, pf::List, pf::Output, pf::Outputs, pf::Token, pf::Value, pf::valueOf;
using namespace std::string_literals;
@types@@constants@
struct Variables {
@variables@};

/// Each method named `on...` gives the machine one input, and returns the outputs that this causes. It throws Fault
/// for a model fault. Arguments are not checked against their domains.
class Machine {
public:
    Machine() { reset(); }

    /// Starts afresh, and returns what is output before the first input.
    Outputs reset() {
        state_ = State::@initial@;
        vars_ = Variables();
        return step([] { return true; });
    }

    State state() const { return state_; }
    const Variables& variables() const { return vars_; }

    /// The transitions of the last step; none if its input was ignored.
    const std::vector<Transition>& fired() const { return fired_; }
@inputs@
private:
    /// Fires one transition that needs no input, if there is any.
    bool fireInputless() {
@inputless@    }

    /// The name of the first invariant that does not hold, or "".
    std::string brokenInvariant() const {
@invariants@        return "";
    }
@functions@
    template <typename React>
    Outputs step(React react) {
        outputs_.clear();
        fired_.clear();
        std::string broken;
        try {
            if (react()) {
                settle();
                broken = brokenInvariant();
            }
        } catch (const Fault& fault) {
            throw Fault(fault.what() + place(" in "));
        }
        if (!broken.empty()) {
            throw Fault("a breach of the invariant " + broken + place(" by "));
        }
        return std::move(outputs_);
    }

    void settle() {
        int chain = 0;
        int timeouts = 0;
        timedOut_ = false;
        while (fireInputless()) {
            chain = timedOut_ ? 0 : chain + 1;
            timeouts += std::exchange(timedOut_, false) ? 1 : 0;
            if (chain > @longestChain@ || timeouts > @mostTimeouts@) {
                running_ = *std::min_element(fired_.end() - @longestChain@ / 2, fired_.end());
                throw Fault(chain > 0 ? "@EndlessChain@" : "@EndlessWait@");
            }
        }
        started_ = !fired_.empty();
        running_ = started_ ? fired_.back() : Transition();
    }

    std::string place(const char* word) const {
        static const std::vector<std::string> declared = {@declared@};
        return started_ ? word + declared[static_cast<std::size_t>(running_)] : " at the start";
    }

    bool trying(Transition transition) {
        running_ = transition;
        return started_ = true;
    }

    void give(std::string name, std::vector<Value> arguments = {}) {
        outputs_.push_back({std::move(name), std::move(arguments)});
    }

    bool moveTo(State target) {
        fired_.push_back(running_);
        state_ = target;
        return true;
    }

    State state_{};
    Variables vars_;
    Outputs outputs_;
    std::vector<Transition> fired_;
    Transition running_{}; ///< blamed for a fault, if `started_`
    bool started_ = false;
    bool timedOut_ = false;
};

} // namespace @namespace@

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif
)code";

} // namespace pathfront::inline formats::executable
