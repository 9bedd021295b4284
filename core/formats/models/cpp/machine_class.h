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

namespace pf = ::pathfront_runtime_2;
using pf::Fault, pf::Int, pf::List, pf::Output, pf::Outputs, pf::Token, pf::Value, pf::valueOf;
using namespace std::string_literals;
@types@@constants@
struct Variables {
@variables@};

/// Each method named `on...` gives the machine one input, and returns the outputs that this causes. It throws Fault
/// for a model fault. Arguments are not checked against their domains. An input that the model does not allow is ignored.
class Machine {
public:
    Machine() { reset(); }

    /// Starts afresh, and returns what is output before the first input.
    Outputs reset() {
        state_ = @control@::@initial@;
        vars_ = Variables();
        return step([] { return true; });
    }

    @state@
    const Variables& variables() const { return vars_; }

    /// The transitions of the last step; none if its input was ignored.
    const std::vector<Transition>& fired() const { return fired_; }
@inputs@
private:
    /// Fires one transition that needs no input, if there is any.
    bool fireInputless() {
@inputless@    }

    /// The message for the first invariant that does not hold, or "".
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
            throw Fault(broken);
        }@hiding@
        return std::move(outputs_);
    }

    void settle() {
        int chain = 0;
        int timeouts = 0;
        timedOut_ = false;
        while (fireInputless()) {
            chain = timedOut_ ? 0 : chain + (isDeclared(running_) ? 1 : 0);
            timeouts += std::exchange(timedOut_, false) ? 1 : 0;
            if (chain > @longestChain@ || timeouts > @mostTimeouts@) {
                running_ = *std::min_element(fired_.end() - @longestChain@ / 2, fired_.end());
                throw Fault(chain > 0 ? "@EndlessChain@" : "@EndlessWait@");
            }
        }
        started_ = !fired_.empty();
        const auto last = std::find_if(fired_.rbegin(), fired_.rend(), isDeclared);
        running_ = last != fired_.rend() ? *last : started_ ? fired_.back() : Transition();
        blamed_ = nullptr;
    }

    static bool isDeclared(Transition transition) { return static_cast<int>(transition) < @declaredCount@; }

    std::string place(const char* word) const {
        static const std::vector<std::string> declared = {@declared@};
        const std::string name = started_ ? declared[static_cast<std::size_t>(running_)] : "";
        return blamed_ != nullptr ? blamed_ : name.empty() ? " at the start" : word + name;
    }

    bool trying(Transition transition) {
        running_ = transition;
        blamed_ = nullptr;
        return started_ = true;
    }

    void give(std::string name, std::vector<Value> arguments = {}) {
        outputs_.push_back({std::move(name), std::move(arguments)});
    }

    void blame(const char* where) { blamed_ = where; }

    bool moveTo(@control@ target) {
        fired_.push_back(running_);
        state_ = target;
        return true;
    }

    @control@ state_{};
    Variables vars_;
    Outputs outputs_;
    std::vector<Transition> fired_;
    Transition running_{}; ///< blamed for a fault, if `started_`
    const char* blamed_ = nullptr; ///< says where a fault is, if the running code is not the transition's own
    bool started_ = false;
    bool timedOut_ = false;
};

} // namespace @namespace@

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif
)code";

} // namespace pathfront::inline formats::executable
