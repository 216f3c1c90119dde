<?php
// DateTime and its family. An object holds plain data, which __date hands to real PHP where all of
// it is known: ['moment', seconds, microseconds, zone], ['zone', name] or ['interval', properties].
// __date gives [result], or [null, message] for an exception, or null. The rest is unknown.

function __date_result(mixed $text, mixed $answer): mixed {
    if ($answer === null) return __date_may_refuse($text);
    if (isset($answer[1])) throw new Exception(__date_text($text, $answer[1]));
    return $answer[0];
}

interface DateTimeInterface {
    const ATOM = DATE_ATOM, COOKIE = DATE_COOKIE, ISO8601 = DATE_ISO8601, ISO8601_EXPANDED = 'X-m-d\TH:i:sP',
        RFC822 = DATE_RFC822, RFC850 = DATE_RFC850, RFC1036 = DATE_RFC1036, RFC1123 = DATE_RFC1123, RFC7231 = DATE_RFC7231,
        RFC2822 = DATE_RFC2822, RFC3339 = DATE_RFC3339, RFC3339_EXTENDED = DATE_RFC3339_EXTENDED, RSS = DATE_RSS, W3C = DATE_W3C;
}

trait __Moment {
    // Comparisons read $__order: the seconds and the microseconds.
    protected $__order, $__zone;

    public function __construct(mixed $datetime = 'now', mixed $timezone = null) {
        $zone = $timezone === null ? date_default_timezone_get() : timezone_name_get($timezone);
        if ($datetime === 'now' || $datetime === null) $this->__become(['moment', null, null, $zone]);
        else $this->__become(__date_result($datetime, __date('UTC', self::class, $datetime, ['zone', $zone])));
    }

    // Seconds of null are the clock's.
    public function __become(mixed $data): mixed {
        $this->__order = [$data[1] ?? time(), $data[2] ?? __date_number()];
        $this->__zone = $data[3] ?? __date_name();
        return $this;
    }

    public function __data(): array { return ['moment', $this->__order[0], $this->__order[1], $this->__zone]; }

    public static function __from(mixed $data): mixed { return __instantiate(__find_class(static::class))->__become($data); }

    private function __changed(string $function, mixed ...$arguments): mixed {
        $data = __date('UTC', $function, $this->__data(), ...$arguments)[0] ?? ['moment', __date_number(), null, $this->__zone];
        return $data === false ? false : $this->__target()->__become($data);
    }

    public static function createFromFormat(mixed $format, mixed $datetime, mixed $timezone = null): mixed {
        $zone = $timezone === null ? date_default_timezone_get() : timezone_name_get($timezone);
        $data = __date('UTC', 'date_create_from_format', $format, $datetime, ['zone', $zone])[0] ?? null;
        if ($data === null && $format === 'U' && is_int($datetime)) $data = ['moment', $datetime, 0, '+00:00'];
        if ($data === null && __is_constant($format) && strspn($format, 'YymdjnHGhgisuvU-/.:!|') === strlen($format)) {
            return __date_is_numeric($datetime, $format) ? static::__from(null) : false;
        }
        return ($data === null ? __date_fails() : !$data) ? false : static::__from($data);
    }

    public static function createFromInterface(mixed $object): mixed { return static::__from($object->__data()); }
    public static function getLastErrors(): mixed { return date_get_last_errors(); }
    public static function __set_state(mixed $array): object { return static::__from(date_create("$array[date] $array[timezone]")->__data()); }

    public function __serialize(): array {
        return ['date' => date_format($this, 'Y-m-d H:i:s.u')] + date_timezone_get($this)->__serialize();
    }

    public function format(mixed $format): mixed { return date_format($this, $format); }
    public function getTimestamp(): mixed { return $this->__order[0]; }
    public function getTimezone(): mixed { return date_timezone_get($this); }
    public function getOffset(): mixed { return date_offset_get($this); }
    public function diff(mixed $targetObject, mixed $absolute = false): mixed { return date_diff($this, $targetObject, $absolute); }
    public function modify(mixed $modifier): mixed {
        return !__is_constant($modifier) && __date_fails() ? false : $this->__changed('date_modify', $modifier);
    }
    public function add(mixed $interval): mixed { return $this->__changed('date_add', $interval->__data()); }
    public function sub(mixed $interval): mixed { return $this->__changed('date_sub', $interval->__data()); }
    public function setDate(mixed $year, mixed $month, mixed $day): mixed { return $this->__changed('date_date_set', $year, $month, $day); }
    public function setISODate(mixed $year, mixed $week, mixed $dayOfWeek = 1): mixed {
        return $this->__changed('date_isodate_set', $year, $week, $dayOfWeek);
    }
    public function setTime(mixed $hour, mixed $minute, mixed $second = 0, mixed $microsecond = 0): mixed {
        return $this->__changed('date_time_set', $hour, $minute, $second, $microsecond);
    }
    public function setTimestamp(mixed $timestamp): mixed { return $this->__target()->__become(['moment', (int) $timestamp, 0, $this->__zone]); }
    public function setTimezone(mixed $timezone): mixed {
        return $this->__target()->__become(['moment', $this->__order[0], $this->__order[1], timezone_name_get($timezone)]);
    }
}

class DateTime implements DateTimeInterface {
    use __Moment;

    private function __target(): mixed { return $this; }
    public static function createFromImmutable(mixed $object): mixed { return static::__from($object->__data()); }
}

class DateTimeImmutable implements DateTimeInterface {
    use __Moment;

    private function __target(): mixed { return clone $this; }
    public static function createFromMutable(mixed $object): mixed { return static::__from($object->__data()); }
}

class DateTimeZone {
    const AFRICA = 1, AMERICA = 2, ANTARCTICA = 4, ARCTIC = 8, ASIA = 16, ATLANTIC = 32, AUSTRALIA = 64, EUROPE = 128, INDIAN = 256,
        PACIFIC = 512, UTC = 1024, ALL = 2047, ALL_WITH_BC = 4095, PER_COUNTRY = 4096;

    protected $__name;

    public function __construct(mixed $timezone) {
        $this->__name = $timezone === 'UTC' ? 'UTC' : __date_result($timezone, __date('UTC', self::class, $timezone))[1] ?? __date_name();
    }

    public static function __from(mixed $name): mixed {
        $zone = __instantiate(__find_class(static::class));
        $zone->__name = $name;
        return $zone;
    }

    public static function __set_state(mixed $array): object { return static::__from($array['timezone']); }
    public static function listIdentifiers(mixed ...$arguments): mixed { return timezone_identifiers_list(...$arguments); }
    public static function listAbbreviations(): mixed { return timezone_abbreviations_list(); }

    public function __data(): array { return ['zone', $this->__name]; }
    public function __serialize(): array {
        return __date('UTC', 'properties', $this->__data())[0] ?? ['timezone_type' => __date_number(), 'timezone' => $this->__name];
    }

    public function getName(): mixed { return $this->__name; }
    public function getOffset(mixed $datetime): mixed { return timezone_offset_get($this, $datetime); }
    public function getLocation(): mixed { return timezone_location_get($this); }
    public function getTransitions(mixed ...$range): mixed {
        return __date('UTC', 'timezone_transitions_get', $this->__data(), ...$range)[0] ?? timezone_transitions_get($this);
    }
}

class DateInterval {
    public $y, $m, $d, $h, $i, $s, $f, $invert, $days, $from_string = false;
    protected $__text;

    public function __construct(mixed $duration) {
        $this->__become(__date_result($duration, __date('UTC', self::class, $duration))[1] ?? ['f' => 0.0, 'invert' => 0, 'days' => false]);
    }

    public function __become(mixed $given): mixed {
        foreach (['y', 'm', 'd', 'h', 'i', 's', 'invert', 'days'] as $name) $this->$name = $given[$name] ?? __date_number();
        $this->f = $given['f'] ?? (float) __date_number();
        $this->__text = $given['date_string'] ?? null;
        $this->from_string = $this->__text !== null;
        return $this;
    }

    public static function __set_state(mixed $array): object { return __instantiate(__find_class(static::class))->__become($array); }
    public static function createFromDateString(mixed $datetime): mixed { return date_interval_create_from_date_string($datetime); }

    public function __data(): array { return ['interval', $this->__serialize()]; }
    public function __serialize(): array {
        if ($this->from_string) return ['from_string' => true, 'date_string' => $this->__text];
        return ['y' => $this->y, 'm' => $this->m, 'd' => $this->d, 'h' => $this->h, 'i' => $this->i, 's' => $this->s, 'f' => $this->f,
                'invert' => $this->invert, 'days' => $this->days, 'from_string' => false];
    }

    public function format(mixed $format): mixed { return date_interval_format($this, $format); }
}

class DatePeriod implements IteratorAggregate {
    const EXCLUDE_START_DATE = 1, INCLUDE_END_DATE = 2;

    public $start, $current, $end, $interval, $recurrences, $include_start_date, $include_end_date;

    public function __construct(mixed $start, mixed $interval = null, mixed $end = null, mixed $options = 0) {
        if (is_string($start)) [$start, $interval, $end, $options] = [DateTime::__from(null), DateInterval::__set_state([]), __date_number(), $interval];
        [$this->start, $this->interval, $this->end] = [clone $start, clone $interval, is_object($end) ? clone $end : null];
        $this->include_start_date = !($options & self::EXCLUDE_START_DATE);
        $this->include_end_date = (bool) ($options & self::INCLUDE_END_DATE);
        $this->recurrences = (is_object($end) ? 0 : $end) + $this->include_start_date + $this->include_end_date;
    }

    public function getStartDate(): mixed { return clone $this->start; }
    public function getEndDate(): mixed { return $this->end ? clone $this->end : null; }
    public function getDateInterval(): mixed { return clone $this->interval; }
    public function getRecurrences(): mixed { return $this->recurrences - $this->include_start_date - $this->include_end_date ?: null; }

    public function getIterator(): mixed {
        $class = $this->start instanceof DateTimeImmutable ? DateTimeImmutable::class : DateTime::class;
        $at = DateTime::__from($this->start->__data());
        for ($key = 0; !$this->end ? $key < $this->recurrences + !$this->include_start_date
                : ($this->include_end_date ? $at <= $this->end : $at < $this->end); $key++) {
            if ($key || $this->include_start_date) yield $key - !$this->include_start_date => $class::__from($at->__data());
            $at->add($this->interval);
        }
    }
}

// The data of an object that the run has lost is unknown, and no method of the program is a guess for it.
function __date_data(mixed $object): mixed { return __is_constant(get_class($object)) ? $object->__data() : [null, __date_name()]; }

function __date_created(string $class, mixed $datetime, mixed $timezone): mixed {
    if ($datetime === 'now') return new $class($datetime, $timezone);
    $answer = __date('UTC', $class, $datetime, ['zone', $timezone === null ? date_default_timezone_get() : timezone_name_get($timezone)]);
    return ($answer === null ? __date_fails() : isset($answer[1])) ? false : $class::__from($answer[0] ?? null);
}

// PHP has these itself, so it checks their syntax only inside a block.
if (true) {
    function date_create(mixed $datetime = 'now', mixed $timezone = null): mixed { return __date_created(DateTime::class, $datetime, $timezone); }
    function date_create_immutable(mixed $datetime = 'now', mixed $timezone = null): mixed {
        return __date_created(DateTimeImmutable::class, $datetime, $timezone);
    }
    function date_create_from_format(mixed ...$arguments): mixed { return DateTime::createFromFormat(...$arguments); }
    function date_create_immutable_from_format(mixed ...$arguments): mixed { return DateTimeImmutable::createFromFormat(...$arguments); }

    function date_format(mixed $object, mixed $format): mixed {
        $text = __date('UTC', 'date_format', __date_data($object), $format)[0] ?? null;
        return $text === null ? date($format, __date_number()) : __date_text($format, $text);
    }

    function date_diff(mixed $baseObject, mixed $targetObject, mixed $absolute = false): mixed {
        return DateInterval::__set_state(__date('UTC', 'date_diff', __date_data($baseObject), __date_data($targetObject), $absolute)[0][1] ?? []);
    }

    function date_modify(mixed $object, mixed $modifier): mixed { return $object->modify($modifier); }
    function date_add(mixed $object, mixed $interval): mixed { return $object->add($interval); }
    function date_sub(mixed $object, mixed $interval): mixed { return $object->sub($interval); }
    function date_date_set(mixed $object, mixed ...$parts): mixed { return $object->setDate(...$parts); }
    function date_isodate_set(mixed $object, mixed ...$parts): mixed { return $object->setISODate(...$parts); }
    function date_time_set(mixed $object, mixed ...$parts): mixed { return $object->setTime(...$parts); }
    function date_timestamp_set(mixed $object, mixed $timestamp): mixed { return $object->setTimestamp($timestamp); }
    function date_timezone_set(mixed $object, mixed $timezone): mixed { return $object->setTimezone($timezone); }
    function date_timestamp_get(mixed $object): mixed { return (int) __date_data($object)[1]; }
    function date_timezone_get(mixed $object): mixed { return DateTimeZone::__from(__date_data($object)[3] ?? __date_name()); }
    function date_offset_get(mixed $object): mixed { return __date('UTC', 'date_offset_get', __date_data($object))[0] ?? __date_number(); }

    function timezone_open(mixed $timezone): mixed {
        $answer = __date('UTC', DateTimeZone::class, $timezone);
        return ($answer === null ? __date_fails() : isset($answer[1])) ? false : DateTimeZone::__from($answer[0][1] ?? __date_name());
    }

    function timezone_name_get(mixed $object): mixed { return __date_data($object)[1]; }
    function timezone_offset_get(mixed $object, mixed $datetime): mixed {
        return __date('UTC', 'timezone_offset_get', __date_data($object), __date_data($datetime))[0] ?? __date_number();
    }

    function date_interval_create_from_date_string(mixed $datetime): mixed {
        $data = __date('UTC', 'date_interval_create_from_date_string', $datetime)[0] ?? null;
        return ($data === null ? __date_fails() : !$data) ? false : DateInterval::__set_state($data[1] ?? []);
    }

    function date_interval_format(mixed $object, mixed $format): mixed {
        $text = __date('UTC', 'date_interval_format', __date_data($object), $format)[0] ?? null;
        return $text === null ? date($format, __date_number()) : __date_text($format, $text);
    }
}
