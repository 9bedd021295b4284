#pragma once

#include "ui/document/files/file_watch.h"
#include "ui/document/files/savable.h"

namespace pathfront::inline document {

class NoticeBar;

/// Stands between something savable and its file, so that neither loses work to the other unasked.
class FileController : public QObject {
    Q_OBJECT

public:
    FileController(Savable& content, QWidget* window);

    Savable& content() const { return content_; }

    /// Tells of changes on disk. The window gives it a place.
    NoticeBar* notice() const { return notice_; }

    /// To be called when the content starts afresh, with the digest of the file that it comes from.
    void follow(const QByteArray& base);

    const QByteArray& base() const { return base_; }

    /// Whether the content is in no file: because it has changed, or because the file has.
    bool isUnsaved() const { return content_.isModified() || diverged_; }

    // These are false if they failed or the user cancelled.
    bool save();
    bool saveAs();

    /// Asks nothing, so the caller must know that no file is there.
    bool saveAsNew(const QString& path) { return write(path); }

    /// Offers to save what is unsaved.
    bool confirmDiscard();

    /// Goes back to what the file holds, after asking if that drops changes.
    void revert();

Q_SIGNALS:
    void changed();
    void saved(const QString& path);

private:
    bool saveInPlace();
    bool saveUnderNewName();
    bool write(const QString& path);
    void compare(const DiskState& disk);
    void reload(const DiskState& disk);
    DiskState readDisk() const;
    QString fileName() const;

    Savable& content_;
    QWidget* window_;
    NoticeBar* notice_;
    FileWatch watch_;
    QByteArray base_;      ///< the digest of the file as last read or written
    QByteArray lastSeen_;  ///< so that each change is told once
    QByteArray overruled_; ///< of a change that the user has chosen to replace
    bool diverged_ = false;
};

} // namespace pathfront::inline document
