<?php
/* Plugin Name: Opening Hours */

add_action('wp_footer', 'hours_footer');
add_shortcode('hours', 'hours_table');
add_filter('the_title', function ($title) {
    return get_option('hours_closed') ? $title . ' <em>(closed)</em>' : $title;
});

function hours_footer()
{
    echo '<p class="hours">', esc_html(get_option('hours_today')), '</p>';
}

function hours_table()
{
    $html = '<table>';
    foreach ((array) get_option('hours_week') as $day) {
        $html .= '<tr><td>' . esc_html($day) . '</td></tr>';
    }
    return $html . '</table>';
}

function hours_ticker()
{
    echo '<marquee>Open now</marquee>';
}
