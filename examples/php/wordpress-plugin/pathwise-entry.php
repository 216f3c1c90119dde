<?php
// Loads WordPress and the plugin, and then does what a theme would do.
require ABSPATH . 'wp-load.php';
require __DIR__ . '/opening-hours.php';

do_action('init');
echo apply_filters('the_title', $_GET['title'], 1);
echo $shortcode_tags['hours']([], '', 'hours');
do_action('wp_footer');
