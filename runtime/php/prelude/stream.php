<?php
// A stream whose content is kept: one in memory, a file that the application writes, or a template.
// A built-in that is given one runs its method of the same name.

final class __Stream {
    // A read of this many bytes is one of a loop that copies the stream.
    private const CHUNK = 256;

    private $before = '', $is_open = true, $is_at_end = false;

    public function __construct(private mixed $path, private mixed $mode, private mixed $after, private mixed $is_memory) {}

    public function is_resource(): bool { return $this->is_open; }
    public function is_object(): bool { return false; }
    public function gettype(): string { return $this->is_open ? 'resource' : 'resource (closed)'; }
    public function get_debug_type(): string { return $this->is_open ? 'resource (stream)' : 'resource (closed)'; }
    public function get_resource_type(): string { return $this->is_open ? 'stream' : 'Unknown'; }
    public function feof(): bool { return $this->is_at_end; }
    public function ftell(): int { return strlen($this->before); }
    public function fflush(): bool { return true; }
    public function rewind(): bool { return $this->fseek(0) === 0; }
    public function fputs(mixed $data, mixed $length = null): mixed { return $this->fwrite($data, $length); }
    public function fprintf(mixed $format, mixed ...$values): mixed { return $this->fwrite(sprintf($format, ...$values)); }
    public function vfprintf(mixed $format, mixed $values): mixed { return $this->fwrite(vsprintf($format, $values)); }
    public function fgetc(): mixed { return $this->after === '' ? !($this->is_at_end = true) : $this->fread(1); }

    public function fclose(): bool {
        $this->is_open = false;
        return true;
    }

    public function fstat(): mixed {
        return ['size' => strlen($this->before . $this->after), 'mode' => 0100666] + (array) \Pathwise\detail();
    }

    public function stream_get_meta_data(): mixed {
        $mode = !$this->is_memory ? $this->mode : ($this->is_writable() ? 'w+b' : 'rb');
        $type = !$this->is_memory ? 'STDIO' : ($this->path === 'php://memory' ? 'MEMORY' : 'TEMP');
        return ['timed_out' => false, 'blocked' => true, 'eof' => $this->is_at_end, 'wrapper_type' => $this->is_memory ? 'PHP' : 'plainfile',
                'stream_type' => $type, 'mode' => $mode, 'unread_bytes' => 0, 'seekable' => true, 'uri' => $this->path];
    }

    private function is_writable(): bool { return strspn($this->mode, 'rbt') < strlen($this->mode); }

    public function fseek(mixed $offset, mixed $whence = SEEK_SET): int {
        $all = $this->before . $this->after;
        $this->is_at_end = false;
        if ($offset === 0 && $whence !== SEEK_CUR) {
            [$this->before, $this->after] = $whence === SEEK_SET ? ['', $all] : [$all, ''];
            return 0;
        }
        $offset += $whence === SEEK_SET ? 0 : strlen($whence === SEEK_CUR ? $this->before : $all);
        if ($offset < 0) return -1;
        [$this->before, $this->after] = [substr($all, 0, $offset), substr($all, $offset)];
        return 0;
    }

    public function fwrite(mixed $data, mixed $length = null): mixed {
        if (!$this->is_writable()) return false;
        $data = $length === null ? (string) $data : substr($data, 0, $length);
        if ($this->mode[0] === 'a') $this->fseek(0, SEEK_END);
        if ($this->after !== '') $this->after = substr($this->after, strlen($data));
        $this->before .= $data;
        if ($this->is_memory) return strlen($data);
        __store($this->path, $this->before . $this->after);
        return \Pathwise\detail() ? strlen($data) : false;
    }

    public function fputcsv(mixed $fields, mixed $separator = ',', mixed $enclosure = '"', mixed $escape = '\\', mixed $eol = "\n"): mixed {
        foreach ($fields as $key => $field) {
            if (strpbrk((string) $field, "$separator$enclosure$escape \t\r\n") === false) continue;
            $fields[$key] = $enclosure . str_replace($enclosure, $enclosure . $enclosure, $field) . $enclosure;
        }
        return $this->fwrite(implode($separator, $fields) . $eol);
    }

    public function ftruncate(mixed $size): bool {
        $this->after = substr($this->after, 0, max($size - strlen($this->before), 0));
        $this->before = $size === 0 ? '' : substr($this->before, 0, $size);
        if (!$this->is_memory) __store($this->path, $this->before . $this->after);
        return true;
    }

    // Where the chunks of a partly unknown text end is not known, so the first holds them all.
    public function fread(mixed $length): mixed {
        $is_known = __is_constant($length) && (__is_constant($this->after) || $length < self::CHUNK);
        if (!$is_known) return $this->stream_get_contents();
        $data = substr($this->after, 0, $length);
        $this->is_at_end = strlen($data) < $length;
        $this->before .= $data;
        $this->after = substr($this->after, $length);
        return $data;
    }

    public function stream_get_contents(mixed $length = null, mixed $offset = -1): mixed {
        if ($offset >= 0) $this->fseek($offset);
        if ($length !== null && $length !== -1) return $this->fread($length);
        $data = $this->after;
        $this->before .= $data;
        $this->after = '';
        $this->is_at_end = true;
        return $data;
    }

    public function fpassthru(): int {
        echo $data = $this->stream_get_contents();
        return strlen($data);
    }

    public function fgets(mixed $length = null): mixed {
        if ($this->after === '') return !($this->is_at_end = true);
        $size = strcspn($this->after, "\n") + 1;
        return $this->fread($length === null ? $size : min($size, $length - 1));
    }

    public function stream_get_line(mixed $length, mixed $ending = ''): mixed {
        if ($this->after === '') return !($this->is_at_end = true);
        $size = $ending === '' ? false : strpos($this->after, $ending);
        if ($size === false || ($length && $size > $length)) return $this->fread($length ?: 8192);
        return substr($this->fread($size + strlen($ending)), 0, $size);
    }

    public function fgetcsv(mixed $length = null, mixed ...$format): mixed {
        $line = $this->fgets();
        return $line === false ? false : str_getcsv(rtrim($line, "\r\n"), ...$format);
    }
}

// The program's own stream wrappers. Only include and file_get_contents read through them.
final class __Wrappers {
    public static $classes = [];

    // Null if the path is none of theirs.
    public static function read(string $path): mixed {
        $class = self::$classes[strstr($path, '://', true)] ?? null;
        if ($class === null) return null;
        $stream = new $class();
        $opened = null;
        if (!$stream->stream_open($path, 'rb', 0, $opened)) return false;
        $text = '';
        do $text .= $part = (string) $stream->stream_read(8192);
        while (!$stream->stream_eof() && $part !== '');
        if (method_exists($stream, 'stream_close')) $stream->stream_close();
        return $text;
    }
}

// PHP has these too, and would refuse them at the top level when it checks this file.
if (true) {
    function stream_wrapper_register(string $protocol, string $class, int $flags = 0): bool {
        if (isset(__Wrappers::$classes[$protocol])) return false;
        __Wrappers::$classes[$protocol] = $class;
        return true;
    }

    function stream_register_wrapper(string $protocol, string $class, int $flags = 0): bool {
        return stream_wrapper_register($protocol, $class, $flags);
    }

    function stream_wrapper_unregister(string $protocol): bool {
        unset(__Wrappers::$classes[$protocol]);
        return true;
    }
}
