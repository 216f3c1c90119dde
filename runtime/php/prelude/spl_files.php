<?php
// The files and folders of the Standard PHP Library. A folder's entries come in order of name.

class SplFileInfo implements Stringable {
    protected $__path;

    public function __construct(mixed $filename) { $this->__path = $filename === '/' ? '/' : rtrim($filename, '/'); }
    public function __toString(): string { return $this->__path; }
    public function getPathname(): mixed { return $this->__path; }
    public function getPath(): string { return substr($this->__path, 0, (int) strrpos($this->__path, '/')); }
    public function getFilename(): string { return basename($this->__path); }
    public function getBasename(mixed $suffix = ''): string { return basename($this->__path, $suffix); }
    public function getExtension(): string { return substr((string) strrchr(basename($this->__path), '.'), 1); }
    public function getRealPath(): mixed { return realpath($this->__path); }
    public function getSize(): mixed { return filesize($this->__path); }
    public function getMTime(): mixed { return filemtime($this->__path); }
    public function getATime(): mixed { return fileatime($this->__path); }
    public function getCTime(): mixed { return filectime($this->__path); }
    public function getPerms(): mixed { return fileperms($this->__path); }
    public function getInode(): mixed { return fileinode($this->__path); }
    public function getOwner(): mixed { return fileowner($this->__path); }
    public function getGroup(): mixed { return filegroup($this->__path); }
    public function getLinkTarget(): mixed { return readlink($this->__path); }
    public function getType(): mixed { return $this->isLink() ? 'link' : ($this->isDir() ? 'dir' : 'file'); }
    public function isFile(): bool { return is_file($this->__path); }
    public function isDir(): bool { return is_dir($this->__path); }
    public function isLink(): bool { return is_link($this->__path); }
    public function isReadable(): bool { return is_readable($this->__path); }
    public function isWritable(): bool { return is_writable($this->__path); }
    public function isExecutable(): bool { return is_executable($this->__path); }
    public function getFileInfo(mixed $class = null): mixed { return new ($class ?? 'SplFileInfo')($this->__path); }
    public function getPathInfo(mixed $class = null): mixed { return new ($class ?? 'SplFileInfo')(dirname($this->__path)); }
    public function openFile(mixed $mode = 'r'): mixed { return new SplFileObject($this->__path, $mode); }
}

class DirectoryIterator extends SplFileInfo implements SeekableIterator {
    protected $__folder, $__names, $__at = 0;

    public function __construct(mixed $directory) {
        $this->__names = scandir($directory);
        if ($this->__names === false) throw new UnexpectedValueException(static::class . "::__construct($directory): Failed to open directory");
        $this->__folder = rtrim($directory, '/');
        $this->__go_to(0);
    }

    protected function __go_to(mixed $position): void {
        $this->__at = $position;
        $this->__path = $this->__folder . '/' . ($this->__names[$position] ?? '');
    }

    public function __toString(): string { return $this->getFilename(); }
    public function getPath(): string { return $this->__folder; }
    public function getFilename(): string { return $this->__names[$this->__at] ?? ''; }
    public function isDot(): bool { return $this->getFilename() === '.' || $this->getFilename() === '..'; }
    public function rewind(): void { $this->__go_to(0); }
    public function valid(): bool { return isset($this->__names[$this->__at]); }
    public function key(): mixed { return $this->__at; }
    public function current(): mixed { return $this; }
    public function next(): void { $this->__go_to($this->__at + 1); }
    public function seek(mixed $offset): void { $this->__go_to($offset); }
}

class FilesystemIterator extends DirectoryIterator {
    const CURRENT_AS_FILEINFO = 0, CURRENT_AS_SELF = 16, CURRENT_AS_PATHNAME = 32, CURRENT_MODE_MASK = 240,
        KEY_AS_PATHNAME = 0, KEY_AS_FILENAME = 256, NEW_CURRENT_AND_KEY = 256, KEY_MODE_MASK = 3840,
        SKIP_DOTS = 4096, UNIX_PATHS = 8192, FOLLOW_SYMLINKS = 16384, OTHER_MODE_MASK = 28672;

    protected $__flags, $__info_class = 'SplFileInfo';

    public function __construct(mixed $directory, mixed $flags = self::SKIP_DOTS) {
        parent::__construct($directory);
        $this->__flags = $flags;
        if ($flags & self::SKIP_DOTS) $this->__names = array_values(array_diff($this->__names, ['.', '..']));
        $this->__go_to(0);
    }

    public function __toString(): string { return $this->getFilename(); }
    public function getFlags(): mixed { return $this->__flags; }
    public function setFlags(mixed $flags): void { $this->__flags = $flags; }
    public function setInfoClass(mixed $class = 'SplFileInfo'): void { $this->__info_class = $class; }
    public function key(): mixed { return $this->__flags & self::KEY_AS_FILENAME ? $this->getFilename() : $this->__path; }

    public function current(): mixed {
        if ($this->__flags & self::CURRENT_AS_PATHNAME) return $this->__path;
        return $this->__flags & self::CURRENT_AS_SELF ? $this : new $this->__info_class($this->__path);
    }
}

class RecursiveDirectoryIterator extends FilesystemIterator implements RecursiveIterator {
    protected $__below = '';

    public function __construct(mixed $directory, mixed $flags = 0) { parent::__construct($directory, $flags); }
    public function hasChildren(mixed $allowLinks = false): bool { return !$this->isDot() && is_dir($this->__path); }
    public function getSubPath(): string { return $this->__below; }
    public function getSubPathname(): string { return ($this->__below === '' ? '' : "$this->__below/") . $this->getFilename(); }

    public function getChildren(): mixed {
        $children = new static($this->__path, $this->__flags);
        $children->__below = $this->getSubPathname();
        $children->__info_class = $this->__info_class;
        return $children;
    }
}

class GlobIterator extends FilesystemIterator implements Countable {
    public function __construct(mixed $pattern, mixed $flags = 0) {
        $this->__names = glob($pattern) ?: [];
        $this->__flags = $flags;
        $this->__go_to(0);
    }

    protected function __go_to(mixed $position): void {
        $this->__path = $this->__names[$this->__at = $position] ?? '';
        $this->__folder = dirname($this->__path);
    }

    public function getFilename(): string { return basename($this->__path); }
    public function count(): int { return count($this->__names); }
}

class SplFileObject extends SplFileInfo implements Iterator {
    const DROP_NEW_LINE = 1, READ_AHEAD = 2, SKIP_EMPTY = 4, READ_CSV = 8;

    private $__handle, $__flags = 0, $__line, $__number = 0;

    public function __construct(mixed $filename, mixed $mode = 'r') {
        $this->__path = $filename;
        $this->__handle = fopen($filename, $mode);
        if (!$this->__handle) throw new RuntimeException("SplFileObject::__construct($filename): Failed to open stream");
    }

    // Such as fwrite, fgets and fseek.
    public function __call(mixed $name, mixed $arguments): mixed { return $name($this->__handle, ...$arguments); }
    public function eof(): bool { return feof($this->__handle); }
    public function getFlags(): mixed { return $this->__flags; }
    public function setFlags(mixed $flags): void { $this->__flags = $flags; }
    public function valid(): bool { return $this->__line !== null; }
    public function key(): int { return $this->__number; }
    public function current(): mixed { return $this->__flags & self::READ_CSV ? str_getcsv(rtrim($this->__line, "\r\n")) : $this->__line; }

    public function seek(mixed $line): void {
        for ($this->rewind(); $this->__number < $line && !$this->eof();) $this->next();
    }

    public function rewind(): void {
        rewind($this->__handle);
        $this->__number = -1;
        $this->next();
    }

    public function next(): void {
        do {
            $this->__number++;
            $this->__line = $this->eof() ? null : (string) fgets($this->__handle);
            if ($this->__line !== null && $this->__flags & self::DROP_NEW_LINE) $this->__line = rtrim($this->__line, "\r\n");
        } while ($this->__line === '' && $this->__flags & self::SKIP_EMPTY);
    }
}

class SplTempFileObject extends SplFileObject {
    public function __construct(mixed $maxMemory = 0) { parent::__construct('php://temp', 'w+b'); }
}
