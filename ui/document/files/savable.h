#pragma once

#include <QObject>

#include <functional>
#include <string>

namespace pathfront::inline document {

/// Something of the user's that belongs in a file. Given this, a FileController saves and watches it, and a Journal
/// carries it through a crash.
class Savable : public QObject {
    Q_OBJECT

public:
    struct Kind {
        QString noun;      ///< "the model"
        QString saveTitle; ///< "Save Model"
        QString filter;    ///< for a file dialog
        QString suffix;
        std::size_t mostBytes = 0;
    };

    virtual Kind kind() const = 0;
    /// Empty if it has never been saved, and a resource's if it came with the program.
    virtual QString path() const = 0;
    virtual QString suggestedPath() const = 0;
    /// "Your changes to gate.efsm are not saved."
    virtual QString unsavedWarning() const = 0;
    virtual bool isModified() const = 0;

    /// Gives the file's bytes as of now, whenever and in whichever thread it is called.
    virtual std::function<std::string()> snapshot() const = 0;
    virtual void markSaved(const QString& path) = 0;
    /// Takes what its file now holds. Throws InputError, and then nothing has changed.
    virtual void reload(const std::string& bytes) = 0;
    /// Starts afresh from a snapshot. May throw InputError.
    virtual void restore(const QString& path, const std::string& bytes, bool modified) = 0;

    /// Takes in what is still being typed. False if the user would rather not go on.
    virtual bool commitTyping() { return true; }

    /// Throws InputError for a place where it must not be saved.
    virtual void checkDestination(const QString& /*path*/) const {}

    bool hasFile() const { return !path().isEmpty() && !path().startsWith(u':'); }

Q_SIGNALS:
    /// The content, its path or isModified().
    void changed();
};

} // namespace pathfront::inline document
