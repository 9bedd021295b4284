#pragma once

#include "core/model/model.h"

#include <memory>

namespace pathfront {

/// A compiled model. It never changes, so any number of threads may share it.
class Machine {
public:
    explicit Machine(Model model);

    const Model& model() const { return model_; }

private:
    Model model_;
};

using MachineRef = std::shared_ptr<const Machine>;

} // namespace pathfront
