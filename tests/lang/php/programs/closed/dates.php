<?php
function show(...$values) { echo json_encode($values), "\n"; }
show(date('<\b>Y-m-d</\b>', 86400 * 365), gmdate('D, d M', 0), mktime(1, 2, 3, 14, 31, 2020), strtotime('2020-02-29 +1 year'));
show(strtotime('next monday', 0), strtotime('nonsense'), getdate(5)['weekday'], idate('y', 0), checkdate(2, 30, 2001));
show(date_default_timezone_set('Europe/Paris'), @date_default_timezone_set('Nowhere'), date_default_timezone_get(), date('c T', 1e9));
$start = new DateTime('2021-03-27 12:00:00.25');
$later = DateTimeImmutable::createFromMutable($start)->add(new DateInterval('PT24H'));
show($start, $later->format(DateTimeInterface::RFC3339_EXTENDED), $start->getOffset(), $later->getTimestamp());
show($start < $later, $start == $later, $later <=> $start, $start == clone $start, $later->modify('+1 day') > $later);
show($start->modify('last day of next month')->setTime(1, 2)->format('r'), $start->diff($later)->format('%R %m %d %h %a'));
show($start->setTimezone(new DateTimeZone('-03:30'))->format('c e'), $start->getTimezone()->getName(), $start->getTimezone());
show(date_format(date_create('@86400'), 'c'), date_create('junk junk'), DateTime::createFromFormat('!d/m/Y', '03/04/2005'));
show(DateTime::createFromFormat('Y', 'x'), $later->setDate(2000, 1, 2)->setISODate(2010, 5)->sub(DateInterval::createFromDateString('3 weeks')));
foreach (new DatePeriod($later, new DateInterval('P1M'), 2, DatePeriod::EXCLUDE_START_DATE) as $key => $day) show($key, $day->format('M'));
foreach (new DatePeriod(new DateTime('2020-01-01'), new DateInterval('P1D'), new DateTime('2020-01-03')) as $day) show($day::class, $day->format('j'));
foreach ([fn() => new DateTime('<bad>'), fn() => new DateTimeZone('Mars'), fn() => new DateInterval('1')] as $make) {
    try { $make(); } catch (Exception $e) { show($e->getMessage()); }
}
class Day extends DateTimeImmutable {
    public function __construct(public int $number) { parent::__construct("2001-01-$number", new DateTimeZone('UTC')); }
    public function format($format): string { return '[' . parent::format($format) . ']'; }
}
$day = (new Day(9))->modify('tomorrow');
show($day->format('j'), $day->number, Day::createFromFormat('U', '5')::class, (new DateInterval('P1Y2W'))->d, (new DateTime())->getTimezone()->getName());
