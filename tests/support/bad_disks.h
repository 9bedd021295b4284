#pragma once

#include <QFile>

#include <csignal>
#include <stdexcept>

#include <sys/resource.h>
#include <unistd.h>

namespace pathfront::testing {

/// While this lives, no file of this program or of one that it starts grows past a size.
class FullDisk {
public:
    explicit FullDisk(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit tight{bytes, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &tight);
    }

    Q_DISABLE_COPY_MOVE(FullDisk)

    ~FullDisk() {
        setrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    void (*handler_)(int);
    rlimit before_{};
};

/// While this lives, a folder can only be read. Permissions do not bind root, who is `nobody` meanwhile.
class ReadOnlyFolder {
public:
    explicit ReadOnlyFolder(QString path) : path_(std::move(path)), before_(QFile::permissions(path_)) {
        constexpr uid_t kNobody = 65534;
        QFile::setPermissions(path_, QFile::ReadOwner | QFile::ExeOwner | QFile::ReadOther | QFile::ExeOther);
        if (user_ == 0 && seteuid(kNobody) != 0) {
            throw std::runtime_error("root cannot be kept from writing");
        }
    }

    Q_DISABLE_COPY_MOVE(ReadOnlyFolder)

    ~ReadOnlyFolder() {
        if (seteuid(user_) == 0) {
            QFile::setPermissions(path_, before_);
        }
    }

private:
    QString path_;
    QFile::Permissions before_;
    uid_t user_ = geteuid();
};

} // namespace pathfront::testing
