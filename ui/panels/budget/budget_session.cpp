#include "ui/panels/budget/budget_session.h"

#include "core/search/effort.h"

namespace pathfront::inline panels {

BudgetSession::BudgetSession(const Document& document) : document_(document) {
    connect(&job_, &Task::failed, this, &BudgetSession::changed);
}

void BudgetSession::start(Request request) {
    const auto asked = std::make_shared<const Request>(std::move(request));
    found_ = std::make_shared<const Found>(Found{asked, {}});
    run(asked);
}

void BudgetSession::searchLonger() {
    Request request = *found_->request;
    if (!found_->front.cutShort) {
        request.options.effort = Effort::after(request.options.effort.value_or(1));
    }
    run(std::make_shared<const Request>(std::move(request)));
}

void BudgetSession::run(const std::shared_ptr<const Request>& request) {
    Q_ASSERT(document_.machine());
    const auto take = [this, request](SuiteFront front) {
        progress_ = front.progress;
        const SuiteFront& shown = found_->front;
        const bool hasCaughtUp = front.rounds >= shown.rounds && (front.whole || !shown.whole);
        if (hasCaughtUp || (front.finished && !front.cutShort)) {
            found_ = std::make_shared<const Found>(Found{request, std::move(front)});
        }
        Q_EMIT changed();
    };
    progress_ = 0;
    wasDropped_ = false;
    job_.start<SuiteFront>(
        [machine = document_.machine(), request](const Reporter<SuiteFront>& reporter) {
            constexpr std::chrono::milliseconds kInterval(60);
            SuiteFrontSearch search(machine, request->options);
            reporter.follow(search, [&] { reporter.report(search.snapshot()); }, kInterval);
            return search.wait();
        },
        take, take);
    Q_EMIT changed();
}

void BudgetSession::forget(bool isSameModel) {
    wasDropped_ = isSameModel && (wasDropped_ || found_ != nullptr);
    job_.cancel();
    found_.reset();
    progress_ = 0;
}

} // namespace pathfront::inline panels
