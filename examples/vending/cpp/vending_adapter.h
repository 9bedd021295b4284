// The adapter for models/vending.efsm, filled in for tea_machine.h.
#pragma once

#include "pathfront_values.h"
#include "tea_machine.h"

namespace vending_tests {

using namespace pathfront_values;

class Adapter : private TeaMachine::Hardware {
public:
    Outputs reset() {
        machine_.emplace(static_cast<TeaMachine::Hardware&>(*this));
        return outputs();
    }

    std::string state() { return ""; }

    Outputs onCreate() {
        machine_->switchOn();
        return outputs();
    }

    Outputs onCoin() {
        machine_->insertCoin();
        return outputs();
    }

    Outputs onSetPrice(std::int64_t p) {
        machine_->setPrice(p);
        return outputs();
    }

    Outputs onInsertLcups(std::int64_t nl) {
        machine_->loadCups("large", nl);
        return outputs();
    }

    Outputs onInsertScups(std::int64_t ns) {
        machine_->loadCups("small", ns);
        return outputs();
    }

    Outputs onLargeCup() {
        machine_->choose("large");
        return outputs();
    }

    Outputs onSmallCup() {
        machine_->choose("small");
        return outputs();
    }

    Outputs onSugar() {
        machine_->addSugar();
        return outputs();
    }

    Outputs onTea() {
        machine_->brew();
        return outputs();
    }

    Outputs onCancel() {
        machine_->cancel();
        return outputs();
    }

    Outputs onDispose() {
        machine_->scrap();
        return outputs();
    }

private:
    void returnCoin() override { seen_.push_back(output("returnCoin")); }

    void refund() override { seen_.push_back(output("refund")); }

    void pour(const std::string& size, bool sweet) override { seen_.push_back(output("serve", size, sweet)); }

    Outputs outputs() { return std::exchange(seen_, {}); }

    std::optional<TeaMachine> machine_;
    Outputs seen_;
};

} // namespace vending_tests
