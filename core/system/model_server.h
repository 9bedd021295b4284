#pragma once

#include "core/engine/tracer.h"
#include "core/io/json.h"
#include "core/io/token_tracker.h"

namespace pathfront::inline system {

/// The system's side of the adapter protocol, played by a model. Its tokens are random strings, and it gives a
/// reusable one again as soon as it may.
class ModelServer {
public:
    explicit ModelServer(MachineRef machine);

    /// One line for one line. What the model cannot take gets an error reply.
    std::string answer(std::string_view request);

private:
    Step react(const Json& request);
    void refuseFault() const;
    void issueTokens(const Step& step);
    Value::Record incoming(const Json& object, const std::vector<Field>& fields);
    Value incoming(const Json& json, const Type& type);
    Json outgoing(const Value& value, const Type& type) const;

    const Model& model() const { return tracer_.executor.machine().model(); }

    Tracer tracer_;
    std::vector<std::string> tokens_; ///< of this test, in the order issued
    TokenTracker tokenTracker_;
    std::vector<std::string> free_; ///< released, and not yet given again
    std::string unknown_ = "null";  ///< the last token sent that was never issued, as JSON, for outputs that repeat it
};

} // namespace pathfront::inline system
