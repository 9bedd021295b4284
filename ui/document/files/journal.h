#pragma once

#include "ui/document/files/file_controller.h"
#include "ui/document/files/recovery_store.h"
#include "ui/document/task.h"

namespace pathfront::inline document {

/// Keeps a copy of a window's files in the recovery store for as long as any of them is unsaved.
class Journal : public QObject {
    Q_OBJECT

public:
    /// They are restored in this order.
    explicit Journal(std::vector<FileController*> controllers);

    /// Puts an abandoned record's work in place of the window's, and carries that record on. Throws InputError, and
    /// then the record stays in the store.
    void recover(const QString& file);
    /// For when the user has let the work go. Merely destroying the journal leaves the copy.
    void discard();

Q_SIGNALS:
    /// Once for each run of failures.
    void failed(const QString& reason);

private:
    void schedule();
    void write();
    void finish(const QString& failure);

    std::vector<FileController*> controllers_;
    std::shared_ptr<RecoveryRecord> record_;
    QTimer delay_;
    bool failing_ = false;
    Task writer_{Task::Kind::Awaited};
};

} // namespace pathfront::inline document
