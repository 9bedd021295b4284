#include "ui/document/files/journal.h"

#include "core/model/input_error.h"

namespace pathfront::inline document {

Journal::Journal(std::vector<FileController*> controllers) : controllers_(std::move(controllers)) {
    delay_.setInterval(std::chrono::milliseconds(300));
    delay_.setSingleShot(true);
    connect(&delay_, &QTimer::timeout, this, &Journal::write);
    for (const FileController* controller : controllers_) {
        connect(controller, &FileController::changed, this, &Journal::schedule);
    }
}

void Journal::recover(const QString& file) {
    auto record = std::make_shared<RecoveryRecord>(file);
    const std::vector<RecordPart> parts = record->read();
    if (parts.size() > controllers_.size()) {
        throw InputError("it was left by a newer Pathfront");
    }
    for (std::size_t i = 0; i < parts.size(); ++i) {
        controllers_[i]->content().restore(parts[i].path, parts[i].bytes, parts[i].unsaved);
        controllers_[i]->follow(parts[i].base);
    }
    discard();
    record_ = std::move(record);
    schedule();
}

void Journal::discard() {
    delay_.stop();
    const std::shared_ptr<RecoveryRecord> record = std::exchange(record_, nullptr);
    if (record && writer_.isRunning()) {
        const auto remove = [record] {
            record->remove();
            return true;
        };
        writer_.start(remove, [](bool /*removed*/) {});
    } else if (record) {
        record->remove();
    }
}

void Journal::schedule() {
    if (std::ranges::none_of(controllers_, &FileController::isUnsaved)) {
        discard();
    } else if (!delay_.isActive()) { // not restarted, or steady typing would put the copy off for ever
        delay_.start();
    }
}

void Journal::write() {
    if (writer_.isRunning()) {
        delay_.start();
        return;
    }
    try {
        if (!record_) {
            record_ = std::make_shared<RecoveryRecord>();
        }
    } catch (const InputError& error) {
        finish(QString::fromUtf8(error.what()));
        return;
    }
    std::vector<RecordPart> parts;
    std::vector<std::function<std::string()>> snapshots;
    for (const FileController* controller : controllers_) {
        parts.push_back(
            {.path = controller->content().path(), .base = controller->base(), .unsaved = controller->isUnsaved()});
        snapshots.push_back(controller->content().snapshot());
    }
    auto work = [record = record_, parts, snapshots] {
        try {
            std::vector<RecordPart> filled = parts;
            for (std::size_t i = 0; i < filled.size(); ++i) {
                filled[i].bytes = snapshots[i]();
            }
            record->write(filled);
            return QString();
        } catch (const std::exception&) {
            return failureMessage();
        }
    };
    writer_.start(std::move(work), [this](const QString& failure) { finish(failure); });
}

void Journal::finish(const QString& failure) {
    if (!std::exchange(failing_, !failure.isEmpty()) && failing_) {
        Q_EMIT failed(failure);
    }
}

} // namespace pathfront::inline document
