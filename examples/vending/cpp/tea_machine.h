// A tea machine to try exported tests on. With TEA_BUG set in the environment, it keeps the money on a cancel.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <map>
#include <string>

class TeaMachine {
public:
    struct Hardware {
        virtual ~Hardware() = default;
        virtual void returnCoin() = 0;
        virtual void refund() = 0;
        virtual void pour(const std::string& size, bool sweet) = 0;
    };

    explicit TeaMachine(Hardware& hardware) : hardware_(hardware) {}

    void switchOn() { move(Mode::New, Mode::Waiting); }

    void scrap() { move(Mode::Waiting, Mode::Scrapped); }

    void setPrice(std::int64_t price) {
        if (mode_ == Mode::Waiting) {
            price_ = price;
        }
    }

    void loadCups(const std::string& size, std::int64_t count) {
        if (mode_ == Mode::Waiting || (size == missing_ && move(Mode::Empty, Mode::Waiting))) {
            cups_[size] += count;
        }
    }

    void insertCoin() {
        if (mode_ == Mode::Ordering || mode_ == Mode::Empty) {
            hardware_.returnCoin();
        } else if (mode_ == Mode::Waiting && price_ > 0 && ++coins_ * kCoin >= price_) {
            mode_ = Mode::Ordering;
            coins_ = 0;
            order_ = {};
        }
    }

    void choose(const std::string& size) { order_.size = size; }

    void addSugar() { order_.sweet = true; }

    void cancel() {
        if (move(Mode::Ordering, Mode::Waiting) && std::getenv("TEA_BUG") == nullptr) {
            hardware_.refund();
        }
    }

    void brew() {
        if (mode_ == Mode::Ordering && cups_[order_.size] > 0) {
            hardware_.pour(order_.size, order_.sweet);
            mode_ = --cups_[order_.size] == 0 ? Mode::Empty : Mode::Waiting;
            missing_ = order_.size;
        }
    }

private:
    enum class Mode { New, Waiting, Ordering, Empty, Scrapped };

    struct Order {
        std::string size;
        bool sweet = false;
    };

    static constexpr int kCoin = 25;

    bool move(Mode from, Mode to) {
        const bool moves = mode_ == from;
        mode_ = moves ? to : mode_;
        return moves;
    }

    Hardware& hardware_;
    Mode mode_ = Mode::New;
    std::int64_t price_ = 0;
    std::int64_t coins_ = 0;
    std::map<std::string, std::int64_t> cups_;
    std::string missing_;
    Order order_;
};
