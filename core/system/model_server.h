#pragma once

#include "core/engine/tracer.h"
#include "core/io/json.h"
#include "core/io/token_tracker.h"
#include <random>

namespace pathfront::inline system {

/// The system's side of the adapter protocol, played by a model. Its tokens are random strings, and it gives a
/// reusable one again as soon as it may. Where the model leaves it a choice, it draws one.
class ModelServer {
public:
    explicit ModelServer(MachineRef machine, std::uint64_t seed = 1);

    /// One line for one line. What the model cannot take gets an error reply.
    std::string answer(std::string_view request);

    /// Lets time pass unasked, and gives an event line for each output. A fault is left for the next request.
    std::vector<std::string> passTime(std::int64_t ms);

private:
    Step react(const Json& request);
    Stimulus withChoicesDrawn(Stimulus stimulus);
    Json outputsOf(Step step);
    void refuseFault() const;
    void issueTokens(const Step& step);
    Value::Record incoming(const Json& object, const std::vector<Field>& fields);
    Value incoming(const Json& json, const Type& type);
    Json outgoing(const Value& value, const Type& type) const;

    const Model& model() const { return tracer_.executor.machine().model(); }

    Tracer tracer_;
    std::mt19937_64 random_;
    std::vector<std::string> tokens_; ///< of this test, in the order issued
    TokenTracker tokenTracker_;
    std::vector<std::string> free_; ///< released, and not yet given again
    std::string unknown_ = "null";  ///< the last token sent that was never issued, as JSON, for outputs that repeat it
};

} // namespace pathfront::inline system
