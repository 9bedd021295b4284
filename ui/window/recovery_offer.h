#pragma once

#include "ui/document/files/notice_bar.h"
#include "ui/document/files/recovery_store.h"
#include "ui/document/task.h"

namespace pathfront::inline window {

/// Offers the work that crashes have left behind, one piece after another.
class RecoveryOffer : public NoticeBar {
    Q_OBJECT

public:
    using NoticeBar::NoticeBar;

    /// Returns at once; the bar appears if there is something to offer.
    void lookForWork();

Q_SIGNALS:
    void accepted(const QString& record);

private:
    void offerFirst();
    void offerNext();
    void discard(const QString& record, const QString& name);

    std::vector<AbandonedRecord> records_;
    Task looking_{Task::Kind::Awaited}; ///< it holds locks, which must not be left behind
};

} // namespace pathfront::inline window
