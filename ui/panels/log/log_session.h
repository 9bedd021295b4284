#pragma once

#include "core/system/logs/log_result.h"
#include "ui/document/document.h"
#include "ui/document/task.h"

namespace pathfront::inline panels {

/// Judges a log in the background, and holds the result until another model is opened.
class LogSession : public QObject {
    Q_OBJECT

public:
    explicit LogSession(const Document& document);

    /// Takes the place of any that is under way. While the model has errors, it only notes the file.
    void start(const QString& path, const LogOptions& options);

    void stop() { work_.stop(); }

    bool isRunning() const { return work_.isRunning(); }

    /// Empty if no log has been opened.
    const QString& path() const { return path_; }

    /// So far, while it runs.
    const LogResult& result() const { return result_; }

    /// Of the file, from 0 to 1.
    double share() const { return share_; }

    /// The one that the result is of; null if there is none.
    const MachineRef& machine() const { return machine_; }

    /// Why the log could not be judged, if so.
    const QString& trouble() const { return trouble_; }

Q_SIGNALS:
    void changed();

private:
    struct News {
        LogResult result;
        double share = 0;
        QString trouble;
    };

    void adopt(News news);

    const Document& document_;
    QString path_;
    MachineRef machine_;
    LogResult result_;
    double share_ = 0;
    QString trouble_;
    Task work_;
};

} // namespace pathfront::inline panels
