#pragma once

#include "core/engine/tracer.h"
#include "core/io/json.h"

namespace pathfront {

/// The system's side of the adapter protocol, played by a model. Its tokens are random strings.
class ModelServer {
public:
    explicit ModelServer(MachineRef machine);

    /// One line for one line. What the model cannot take gets an error reply.
    std::string answer(std::string_view request);

private:
    Step react(const Json& request);
    void refuseFault() const;
    Value::Record incoming(const Json& object, const std::vector<Field>& fields) const;
    Value incoming(const Json& json, const Type& type) const;
    Json outgoing(const Value& value, const Type& type);

    const Model& model() const { return tracer_.executor.machine().model(); }

    Tracer tracer_;
    std::vector<std::string> tokens_; ///< of this test, in the order issued
};

} // namespace pathfront
