#include "ui/window/recovery_offer.h"

#include "core/model/input_error.h"
#include "ui/widgets/controls.h"

#include <QFileInfo>
#include <QLocale>

namespace pathfront::inline window {

void RecoveryOffer::lookForWork() {
    looking_.start(abandonedRecords, [this](std::vector<AbandonedRecord> records) {
        records_ = std::move(records);
        offerFirst();
    });
}

void RecoveryOffer::offerFirst() {
    if (records_.empty()) {
        return;
    }
    const auto& [file, subject, written] = records_.front();
    const QString name = subject.isEmpty() ? tr("an untitled model") : QFileInfo(subject).fileName();
    const auto recover = [this, file = file] {
        Q_EMIT accepted(file);
        offerNext();
    };
    post(tr("Pathfront ended with unsaved work on %1 (%2).")
             .arg(name, QLocale().toString(written, QLocale::ShortFormat)),
         {{tr("Recover"), tr("Open the work as it was; no file changes until you save"), recover},
          {tr("Discard…"), tr("Delete this work for good"), [this, file = file, name] { discard(file, name); }},
          {tr("Later"), tr("Keep it, and ask again at the next start"), [this] { offerNext(); }}});
}

void RecoveryOffer::offerNext() {
    records_.erase(records_.begin());
    offerFirst();
}

void RecoveryOffer::discard(const QString& record, const QString& name) {
    if (showMessage(window(), tr("Discard Unsaved Work"), tr("Delete the unsaved work on %1 for good?").arg(name),
                    QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Cancel) != QMessageBox::Discard) {
        offerFirst();
        return;
    }
    try {
        RecoveryRecord(record).remove();
    } catch (const InputError& error) {
        showMessage(window(), tr("Not Discarded"), tr("The work was kept: %1.").arg(QString::fromUtf8(error.what())));
    }
    offerNext();
}

} // namespace pathfront::inline window
