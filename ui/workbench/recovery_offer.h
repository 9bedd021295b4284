#pragma once

#include "ui/files/notice_bar.h"
#include "ui/files/recovery_store.h"

namespace pathfront {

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
};

} // namespace pathfront
