<?php
// request: day=2020-01-31&zone=Asia/Tokyo
// request: day=junk+junk&zone=UTC
try {
    $day = new DateTimeImmutable($_GET['day'], new DateTimeZone($_GET['zone']));
    echo '<h1>', $day < new DateTime() ? 'past' : '<em>future</em>', '</h1>', $day->modify('+1 month')->format('<\b>j F</\b>');
    echo $day->diff(new DateTime('2020-01-01'))->days > 7 ? '<far>' : '<near>';
} catch (Exception $e) {
    echo '<p>no such day</p>';
}
if (!date_create($_GET['day'])) echo '<p>invalid</p>';
if (new DateTime('2001-01-01') > new DateTime('2002-01-01')) echo '<p>dead</p>';
