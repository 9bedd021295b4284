// Written by Pathfront. The next export replaces this file; your part is in STEM_adapter.h.
#pragma once

#include "STEM_adapter.h"

namespace STEM_tests {

/// Sends inputs to the adapter by the names that they have in the model.
class Driver {
public:
    Reply reset() {
        Unasked::take(); // drops what is left of the last test
        return replyTo([this] { return adapter_.reset(); });
    }

    template <typename Name, typename... Arguments>
    Reply send(Name input, Arguments... arguments) {
        return sendAll(input, tokens_.outgoing(list(arguments...)).items);
    }

    /// A value that the system chooses. Where a test first expects it, it is remembered, and must differ from the
    /// earlier ones of its place. Later it is compared, or sent back. Number 0 is one that was never issued.
    Value token(std::int64_t number, const std::string& place = {}) { return tokens_.placeholder(number, place); }

    /// The replies that the model allows. The test can go on only after the first.
    template <typename... Replies>
    Reply allowed(const Replies&... replies) {
        return anyOf({replies...});
    }

    bool followsThePlan() const { return followsThePlan_; }

    /// From the next step on, the system may give the values of these tokens again.
    template <typename... Numbers>
    void release(Numbers... numbers) {
        tokens_.release({numbers...});
    }

    /// The next step sends a wrong token. If that has the other's value, one never issued goes in its place.
    void avoid(std::int64_t wrong, std::int64_t other) { tokens_.avoid(wrong, other); }

    static bool hasSeenAToken() { return Tokens::hasSample(); }

    bool gaveState() const { return gaveState_; }

    static Value anything() {
        Value value("<anything>");
        value.accepts = [](const Value&) { return true; };
        return value;
    }

    Reply sendAll(const std::string& input, const std::vector<Value>& arguments) {
        return replyTo([&] { return dispatch(input, arguments); });
    }

    /// For tests too long to compile quickly with an assertion on each line. Once they are over, no input is sent.
    void verify(const Reply& actual, const Reply& expected) {
        if (!isOver() && !(actual == expected)) {
            mismatch_ =
                "step " + std::to_string(step_) + ": expected " + describe(expected) + "; got " + describe(actual);
        }
        ++step_;
    }

    const std::string& mismatch() const { return mismatch_; }

private:
    bool isOver() const { return !mismatch_.empty() || !followsThePlan_; }

    Reply anyOf(const std::vector<Reply>& replies) {
        const auto accepts = [this, replies](const Reply& actual) {
            const auto found = std::find_if(replies.begin(), replies.end(),
                                            [&](const Reply& each) { return actual.fitsInSomeOrder(each); });
            followsThePlan_ = found == replies.begin() || found == replies.end();
            return found != replies.end();
        };
        return {{}, {}, {}, {}, replies, accepts};
    }

    template <typename Call>
    Reply replyTo(Call call) {
        if (isOver()) {
            return {};
        }
        try {
            const Outputs outputs = call();
            Reply given{Unasked::take(), adapter_.state(), {}};
            given.told = given.outputs.size();
            given.tokens = &tokens_;
            given.deadline = std::chrono::steady_clock::now() + Unasked::kPatience;
            given.outputs.insert(given.outputs.end(), outputs.begin(), outputs.end());
            gaveState_ = gaveState_ || !given.state.empty();
            return given;
        } catch (const std::exception& error) {
            return {{}, {}, error.what()};
        }
    }

    Outputs dispatch(const std::string& input, [[maybe_unused]] const std::vector<Value>& arguments) {
        // @inputs@
        throw std::invalid_argument("the model has no input " + input + " with these arguments");
    }

    Adapter adapter_;
    Tokens tokens_;
    std::string mismatch_;
    int step_ = 0;
    bool gaveState_ = false;
    bool followsThePlan_ = true;
};

} // namespace STEM_tests
