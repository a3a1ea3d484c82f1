// jdk: 8
package com.study.jvm.ch02;

import java.lang.management.*;

/** 运行时数据区一览 */
public class AreasTourAgain {
    private static final String NAME = "方法区";
    private int[] scores = {90, 85, 77};

    public static void main(String[] args) {
        AreasTourAgain tour = new AreasTourAgain();
        System.out.printf("%-6s|%s%n", NAME, AreasTourAgain.class);
        System.out.printf("%-6s|%s%n", "堆", tour.scores.getClass().getName());
        MemoryMXBean bean = ManagementFactory.getMemoryMXBean();
        MemoryUsage heap = bean.getHeapMemoryUsage();
        System.out.println("已用 <= 已提交: " + (heap.getUsed() <= heap.getCommitted()));
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            if (pool.getType() == MemoryType.NON_HEAP) {
                System.out.println("非堆: " + pool.getName());
            }
        }
    }
}
